/* Scratch Judge.exe and scj.exe. Python runs inside this process, so Windows shows our name and icon for it.
 * The build defines RUNTIME, the folder of PYTHON_DLL as seen from this program, and WINDOWED for the window. */

#define _WIN32_WINNT 0x0A00
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768

#ifdef WINDOWED
#define ENTRY L"from scratch_judge_gui.gui.app import main; raise SystemExit(main())"
#else
#define ENTRY L"from scratch_judge_gui.cli.main import main; raise SystemExit(main())"
#endif

static wchar_t relative[LONGEST_PATH + 64], runtime[LONGEST_PATH];
static wchar_t library[LONGEST_PATH + 64], python[LONGEST_PATH + 64];

static const wchar_t *complaint(WORD language) {
    switch (language) {
    case LANG_CHINESE:
        return L"Scratch Judge 找不到自己的文件。\n\n"
               L"如果它还在 zip 文件里，请右键点击该文件，选择“全部解压缩”，再从新文件夹中启动。否则请重新安装。\n";
    case LANG_VIETNAMESE:
        return L"Scratch Judge không tìm thấy các tệp của mình.\n\n"
               L"Nếu chương trình còn nằm trong tệp zip, hãy bấm chuột phải vào tệp đó, chọn Giải nén tất cả "
               L"(Extract All), rồi mở từ thư mục mới. Nếu không, hãy cài đặt lại.\n";
    case LANG_SPANISH:
        return L"Scratch Judge no encuentra sus archivos.\n\n"
               L"Si sigue dentro de un archivo zip, haz clic en él con el botón derecho, elige Extraer todo y "
               L"ábrelo desde la carpeta nueva. Si no, instálalo de nuevo.\n";
    default:
        return L"Scratch Judge cannot find its files.\n\n"
               L"If it is still inside a zip file, right-click the zip, choose Extract All, and start it from the new "
               L"folder. Otherwise install it again.\n";
    }
}

static int complain(void) {
#ifdef WINDOWED
    MessageBoxW(NULL, complaint(PRIMARYLANGID(GetUserDefaultUILanguage())), L"Scratch Judge", MB_ICONWARNING);
#else
    fputws(complaint(LANG_ENGLISH), stderr);
#endif
    return 2;
}

int wmain(int count, wchar_t **given) {
    if (!GetModuleFileNameW(NULL, relative, LONGEST_PATH)) return complain();
    wcscpy(wcsrchr(relative, L'\\') + 1, RUNTIME);
    DWORD length = GetFullPathNameW(relative, LONGEST_PATH, runtime, NULL);
    if (length == 0 || length >= LONGEST_PATH) return complain();
    wcscat(wcscpy(library, runtime), L"\\" PYTHON_DLL);
    wcscat(wcscpy(python, runtime), L"\\python.exe");

    AddDllDirectory(runtime);
    HMODULE module = LoadLibraryExW(library, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (!module) return complain();
    void (*set_home)(const wchar_t *) = (void *)GetProcAddress(module, "Py_SetPythonHome");
    int (*run_python)(int, wchar_t **) = (void *)GetProcAddress(module, "Py_Main");
    wchar_t **arguments = calloc(count + 5, sizeof *arguments);
    if (!set_home || !run_python || !arguments) return complain();

    arguments[0] = python;    /* It becomes sys.executable, which starts the workers. */
    arguments[1] = L"-I";     /* No other Python's settings or packages. */
    arguments[2] = L"-Xutf8"; /* Output that is piped keeps pupils' names in any script. */
    arguments[3] = L"-c";
    arguments[4] = ENTRY;
    for (int index = 1; index < count; index++) arguments[index + 4] = given[index];
    set_home(runtime);
    return run_python(count + 4, arguments);
}
