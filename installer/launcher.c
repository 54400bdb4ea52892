/* bin\wrangler.exe and bin\wrangler-gui.exe: run ENTRY's main() in the Python that is one folder up.
   Only these two are on the PATH, so our python.exe never shadows the user's. */
#include <windows.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#define LONGEST_PATH 32768

/* Worker processes are started with sys.executable, which would otherwise be this launcher. */
static wchar_t start[] = L"import sys; sys.executable = sys.prefix + r'\\python.exe'; sys.argv.pop(0); "
                         L"from " ENTRY L" import main; sys.exit(main())";

int wmain(int count, wchar_t **given) {
    static wchar_t home[LONGEST_PATH], library[LONGEST_PATH];
    GetModuleFileNameW(NULL, home, LONGEST_PATH);
    *wcsrchr(home, L'\\') = 0;
    *wcsrchr(home, L'\\') = 0;
    swprintf(library, LONGEST_PATH, L"%ls\\python312.dll", home);

    AddDllDirectory(home);
    HMODULE python = LoadLibraryExW(library, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    int (*run)(int, wchar_t **) = python ? (void *)GetProcAddress(python, "Py_Main") : NULL;
    if (!run) {
        const wchar_t *message = L"Data Wrangler's files are damaged. Install it again.";
        if (fwprintf(stderr, L"%ls\n", message) < 0 || fflush(stderr)) MessageBoxW(NULL, message, NULL, MB_ICONERROR);
        return 1;
    }

    wchar_t **arguments = calloc(count + 5, sizeof *arguments);
    arguments[0] = given[0];
    arguments[1] = L"-B";
    arguments[2] = L"-c";
    arguments[3] = start;
    for (int at = 0; at < count; at++) arguments[at + 4] = given[at];
    return run(count + 4, arguments);
}
