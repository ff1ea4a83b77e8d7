# toml++ is used from its headers alone, and they are in the prefix.
if(NOT TARGET tomlplusplus::tomlplusplus)
  add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)
endif()
