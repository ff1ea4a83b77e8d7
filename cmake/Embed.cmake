# Compiles the TOML files and the phones' page below resources/ into `target`, without Qt, for core/model/resources.h.
if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/*.toml ${ROOT}/*.html ${ROOT}/*.css ${ROOT}/*.js)
  set(arrays "")
  set(rows "")
  foreach(name IN LISTS files)
    file(READ ${ROOT}/${name} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${hex}")
    string(MAKE_C_IDENTIFIER ${name} symbol)
    string(APPEND arrays "const char ${symbol}[] = {${bytes} 0};\n")
    string(APPEND rows "    if (path == \"${name}\") return std::string_view(${symbol}, sizeof ${symbol} - 1);\n")
  endforeach()
  file(WRITE ${OUT} "#include \"core/model/resources.h\"\nnamespace {\n${arrays}}\n"
       "std::optional<std::string_view> adjutant::resource([[maybe_unused]] std::string_view path) {\n"
       "${rows}    return std::nullopt;\n}\n")
  return()
endif()

function(adjutant_embed_resources target)
  set(root ${PROJECT_SOURCE_DIR}/resources)
  set(out ${PROJECT_BINARY_DIR}/generated/resources.cpp)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${root}/*.toml ${root}/*.html ${root}/*.css ${root}/*.js)
  add_custom_command(OUTPUT ${out} DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
                     COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DOUT=${out} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  target_sources(${target} PRIVATE ${out})
endfunction()
