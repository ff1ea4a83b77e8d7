#pragma once

#include <string>
#include <string_view>
#include <vector>

// Pieces of running prose, for advice and reports.
namespace adjutant {

/// "the 24th Foot" and "the Outriders", but "Razza's Knights".
std::string with_article(const std::string& name);

/// "the Ridge" and "the Abbey of Puy", but "Puerco Gordo".
std::string place_name(const std::string& name);

/// "a", "a and b", "a, b and c".
std::string in_series(std::vector<std::string> parts);

/// With a capital and a full stop, unless it is empty.
std::string as_sentence(const std::string& text);

/// "two stands" and "14 stands", or without a noun the number alone.
std::string spelled(int count, std::string_view singular = {});

/// "68%". Only a certainty reads as 0% or 100%.
std::string percent_text(double chance);

}  // namespace adjutant
