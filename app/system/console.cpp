#include "app/system/console.h"

#include <cstdio>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "core/text/text_file.h"
#else
#include <csignal>
#endif

namespace adjutant::app {

#ifdef _WIN32
std::vector<std::string> take_console(int /*argc*/, char** /*argv*/) {
    // In text mode, the CR LF of CSV would become CR CR LF.
    for (FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    // The narrow arguments have lost every letter that the system's code page lacks.
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 0; i < count; ++i) arguments.push_back(path_text(wide[i]));
    LocalFree(wide);
    return arguments;
}

void say_failure(const char* message) {
    if (GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN) {
        std::fprintf(stderr, "%s\n", message);
        return;
    }
    // It was opened by a double click.
    MessageBoxW(nullptr, path_from(message).c_str(), L"Adjutant", MB_OK | MB_ICONWARNING);
}
#else
void say_failure(const char* message) {
    std::fprintf(stderr, "%s\n", message);
}

std::vector<std::string> take_console(int argc, char** argv) {
    // A limit on file size is then reported like a full disk, where it would have ended the program.
    std::signal(SIGXFSZ, SIG_IGN);
    return {argv, argv + argc};
}
#endif

}  // namespace adjutant::app
