#include "app/system/console.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>

#include "core/text/text_file.h"
#else
#include <csignal>
#endif

namespace adjutant::app {

#ifdef _WIN32
std::vector<std::string> take_console(int /*argc*/, char** /*argv*/) {
    // In text mode, the CR LF of CSV would become CR CR LF.
    _setmode(_fileno(stdout), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    // The narrow arguments have lost every letter that the system's code page lacks.
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (int i = 0; i < count; ++i) arguments.push_back(path_text(wide[i]));
    LocalFree(wide);
    return arguments;
}
#else
std::vector<std::string> take_console(int argc, char** argv) {
    // A limit on file size is then reported like a full disk, where it would have ended the program.
    std::signal(SIGXFSZ, SIG_IGN);
    return {argv, argv + argc};
}
#endif

}  // namespace adjutant::app
