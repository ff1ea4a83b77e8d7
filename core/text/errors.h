#pragma once

#include <stdexcept>

namespace adjutant {

/// A bad argument or a bad file. The message is a plain sentence that names the cause and the cure.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file could not be written. Whatever was being changed is as it was before.
class StorageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace adjutant
