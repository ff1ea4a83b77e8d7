# Only Boost's headers are used, and they are in the prefix.
add_library(Boost::headers INTERFACE IMPORTED)
