#pragma once

#include <string>
#include <vector>

// In a folder of its own, so that the macros of windows.h reach nothing else.
namespace adjutant::app {

/// Makes what is printed reach the console or a file unchanged, and gives the program's arguments as UTF-8.
std::vector<std::string> take_console(int argc, char** argv);

/// On standard error, or in a box if the program has none.
void say_failure(const char* message);

}  // namespace adjutant::app
