# What shortens the release build under g++, which is a new user's first wait. See docs/performance.md.

set(ADJUTANT_COMMON_HEADERS <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <numeric> <optional>
    <ranges> <set> <span> <string> <variant> <vector> <fmt/format.h>)

# Optimizes the target at `level`, and parses the library headers that follow only once. The level is the whole
# target's, because g++ 12 crashes on a header that was precompiled at another.
function(adjutant_hasten target level)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR NOT CMAKE_BUILD_TYPE STREQUAL "Release" OR NOT ADJUTANT_UNITY)
    return()
  endif()
  target_compile_options(${target} PRIVATE ${level})
  if(ARGN)
    target_precompile_headers(${target} PRIVATE ${ARGN})
    # For ccache.
    target_compile_options(${target} PRIVATE -fpch-preprocess)
  endif()
endfunction()
