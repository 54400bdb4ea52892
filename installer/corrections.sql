-- What wixl 0.101 ignores or lacks, applied with msibuild. One statement a line.
-- Remove the older version inside this one's transaction, so that a failed upgrade puts it back.
UPDATE `InstallExecuteSequence` SET `Sequence` = 1501 WHERE `Action` = 'RemoveExistingProducts'
-- Only these properties pass from a person's msiexec to the elevated one.
DELETE FROM `Property` WHERE `Property` = 'SecureCustomProperties'
INSERT INTO `Property` (`Property`, `Value`) VALUES ('SecureCustomProperties', 'OLDER_FOUND;NEWER_FOUND;INSTALLDIR;WRANGLER_DB;WRANGLER_VAULT;WRANGLER_DISABLE_AI;EARLIER_DB;EARLIER_VAULT;EARLIER_DISABLE_AI')
-- Custom action 51 sets a property.
INSERT INTO `CustomAction` (`Action`, `Type`, `Source`, `Target`) VALUES ('KeepDb', 51, 'WRANGLER_DB', '[EARLIER_DB]')
INSERT INTO `CustomAction` (`Action`, `Type`, `Source`, `Target`) VALUES ('KeepVault', 51, 'WRANGLER_VAULT', '[EARLIER_VAULT]')
INSERT INTO `CustomAction` (`Action`, `Type`, `Source`, `Target`) VALUES ('KeepAi', 51, 'WRANGLER_DISABLE_AI', '[EARLIER_DISABLE_AI]')
INSERT INTO `InstallExecuteSequence` (`Action`, `Condition`, `Sequence`) VALUES ('KeepDb', 'NOT WRANGLER_DB', 701)
INSERT INTO `InstallExecuteSequence` (`Action`, `Condition`, `Sequence`) VALUES ('KeepVault', 'NOT WRANGLER_VAULT', 702)
INSERT INTO `InstallExecuteSequence` (`Action`, `Condition`, `Sequence`) VALUES ('KeepAi', 'NOT WRANGLER_DISABLE_AI', 703)
-- Append bin to the system's PATH, and take it off again on removal.
CREATE TABLE `Environment` (`Environment` CHAR(72) NOT NULL, `Name` CHAR(255) NOT NULL LOCALIZABLE, `Value` CHAR(255) LOCALIZABLE, `Component_` CHAR(72) NOT NULL PRIMARY KEY `Environment`)
INSERT INTO `Environment` (`Environment`, `Name`, `Value`, `Component_`) VALUES ('Path', '=-*PATH', '[~];[INSTALLDIR]bin', 'Defaults')
INSERT INTO `InstallExecuteSequence` (`Action`, `Sequence`) VALUES ('RemoveEnvironmentStrings', 3300)
INSERT INTO `InstallExecuteSequence` (`Action`, `Sequence`) VALUES ('WriteEnvironmentStrings', 5200)
-- 768 includes both ends of the range, so that a rebuild of one version replaces it and is not installed beside it.
DELETE FROM `Upgrade` WHERE `ActionProperty` = 'OLDER_FOUND'
INSERT INTO `Upgrade` (`UpgradeCode`, `VersionMin`, `VersionMax`, `Attributes`, `ActionProperty`) VALUES ('{7B0E3D52-6C1A-4F0B-9A47-52D1C8E6A913}', '0.0.0', '$(var.Version)', 768, 'OLDER_FOUND')
