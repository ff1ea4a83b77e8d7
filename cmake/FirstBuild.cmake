# What shortens a build, which is a new user's first wait. See docs/performance.md.

set(ADJUTANT_COMMON_HEADERS <algorithm> <array> <chrono> <filesystem> <functional> <map> <memory> <numeric> <optional>
    <ranges> <set> <span> <string> <variant> <vector> <fmt/format.h>)

# Optimizes the target at `level` in a release, and parses the library headers that follow only once. The level is the
# whole target's, because g++ 12 crashes on a header that was precompiled at another.
function(adjutant_hasten target level)
  if(MSVC OR NOT ADJUTANT_UNITY)
    return()
  endif()
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
  if(ARGN)
    target_precompile_headers(${target} PRIVATE ${ARGN})
    # For ccache.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>
                           "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  endif()
endfunction()

# Of several copies of one template the linker keeps the first that it meets, which would be the unoptimized one in
# `program` itself. This puts the copies of the libraries that follow ahead of it.
function(adjutant_link_first program)
  if(NOT MSVC AND NOT APPLE)
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_FILE:\\0>")
    target_link_options(${program} PRIVATE "LINKER:--whole-archive" ${ARGN} "LINKER:--no-whole-archive")
  endif()
endfunction()
