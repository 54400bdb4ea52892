# Sourced by check.sh: a Wine prefix in $work, with the parts of Windows that Wine 8 lacks. None of them is shipped.
export WINEPREFIX="$work/prefix" WINEDEBUG=-all WINEQT_QPA_FONTDIR='C:\windows\Fonts'
export WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe,wbemprox,winemenubuilder.exe=d;ucrtbase=n,b;mscms=n"
drive="$WINEPREFIX/drive_c"
system="$drive/windows/system32"

make_prefix() {
    WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d" wineboot --init > /dev/null 2>&1
    wine winecfg -v win10
    wineserver --wait
    cp /usr/share/fonts/truetype/liberation/*.ttf "$drive/windows/Fonts"
    micromamba create --quiet --yes --platform win-64 --prefix "$work/parts" --channel conda-forge ucrt icu
    cp "$work"/parts/ucrtbase.dll "$work"/parts/Library/bin/icu{uc,dt}[0-9]*.dll "$system"
    mkdir -p "$WINEPREFIX/dosdevices/unc/server/share"
}

# The functions that the installed Qt takes from the library $1.
wanted_from() {
    x86_64-w64-mingw32-objdump -p "$home"/Lib/site-packages/PySide6/{Qt6Core,Qt6Gui,plugins/platforms/qwindows}.dll |
        awk -v library="$1" '/DLL Name:/ { inside = tolower($3) == library } !NF { inside = 0 }
                             inside && $1 ~ /^[0-9a-f]+$/ { print $3 }' | sort -u
}

add_missing_libraries() {
    local compile=(x86_64-w64-mingw32-gcc -shared -x c -) icu
    echo 'char SystemFunction036(void *, unsigned);
          int ProcessPrng(void *data, long long size) { return SystemFunction036(data, size); }' |
        "${compile[@]}" -ladvapi32 -o "$system/bcryptprimitives.dll"
    wanted_from mscms.dll | sed 's/.*/int &(void) { return 0; }/' | "${compile[@]}" -o "$system/mscms.dll"
    icu=$(basename "$system"/icuuc[0-9]*.dll .dll)
    { echo EXPORTS; wanted_from icuuc.dll | sed "s/.*/& = $icu.&_${icu#icuuc}/"; } > "$work/icuuc.def"
    "${compile[@]}" -x none "$work/icuuc.def" -o "$system/icuuc.dll" < /dev/null
}
