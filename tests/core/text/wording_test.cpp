#include "core/text/wording.h"

#include <gtest/gtest.h>

namespace adjutant {
namespace {

TEST(Wording, ASideOfAnyNameCanBeTheSubjectOfASentence) {
    for (const auto& [name, subject] : {std::pair{"French", "the French"},
                                        {"Confederate", "the Confederates"},
                                        {"Germans", "the Germans"},
                                        {"Allied", "the Allies"},
                                        {"Lithuania", "Lithuania"},
                                        {"Val's Army", "Val's Army"},
                                        {"Japan", "the Japan side"},
                                        {"Texas", "the Texas side"},
                                        {"Blue", "the Blue side"}})
        EXPECT_EQ(side_subject(name), subject);
}

}  // namespace
}  // namespace adjutant
