"""The errors, events and small types that every part of the API shares."""

from wrangler_core.values.events import CancelToken, Progress, ProgressCallback
from wrangler_core.values.log_file import explain_fault, log_path, log_to_file
from wrangler_core.values.problems import Cancelled, NeedsDecision, UsageError, WranglerError
from wrangler_core.values.source_refs import SourceRef

__all__ = [
    "CancelToken",
    "Cancelled",
    "NeedsDecision",
    "Progress",
    "ProgressCallback",
    "SourceRef",
    "UsageError",
    "WranglerError",
    "explain_fault",
    "log_path",
    "log_to_file",
]
