#include "core/text/text_file.h"

#include <gmock/gmock.h>

#include "core/model/resources.h"
#include "core/scenario/scenario_file.h"
#include "core/text/errors.h"
#include "tests/support/scratch_folder.h"

namespace adjutant {
namespace {

using testing::HasSubstr;

TEST(Decoded, WhatIsNotUnicodeIsNamedAndCanBeOverruled) {
    const std::string polish =
        "title = \"Bitwa pod Raszynem\"\nbriefing = \"Pu\xB3k Ksi\xEA"
        "cia J\xF3zefa broni grobli, a wojska austriackie nacieraj\xB9 przez \x9Crodek wsi od po\xB3udnia.\"\n";
    const Decoded read = decoded(polish, "raszyn.toml");
    EXPECT_THAT(read.text, HasSubstr("Pułk Księcia Józefa"));
    EXPECT_THAT(read.note, HasSubstr("raszyn.toml was read as windows-1250. If its accents look wrong, save it"));
    EXPECT_EQ(decoded("L\x8Eg\x8Fre", "", "macintosh").text, "Légère");
    EXPECT_THAT(message_of<InputError>([&] { decoded(polish, "", "UTF-8"); }), HasSubstr("not in the encoding"));
    EXPECT_THAT(message_of<InputError>([&] { decoded(polish, "", "Morse"); }), HasSubstr("cannot be read as"));
}

TEST(Decoded, OneAccentInEnglishProseIsStillUtf8) {
    for (const std::string_view key : built_in_scenarios()) {
        std::string text(*resource("scenarios/" + std::string(key) + ".toml"));
        std::erase_if(text, [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; });
        for (const std::string& each : {text, text + "# Léger\n"}) {
            EXPECT_TRUE(decoded(each, key).text == each) << key;
            EXPECT_EQ(decoded(each, key).note, "") << key;
        }
    }
}

TEST(Decoded, WhatIsBinaryOrHugeIsRefused) {
    const auto refusal = [](const std::string& bytes) { return message_of<InputError>([&] { decoded(bytes, ""); }); };
    EXPECT_THAT(refusal(std::string("\x89PNG\0\0\0", 7)), HasSubstr("not a text file"));
    EXPECT_THAT(refusal(std::string(limits::text_bytes + 1, '#')), HasSubstr("16 MB"));
}

TEST(Unicode, CaseAndAccentsFoldInEveryAlphabet) {
    EXPECT_EQ(lowered("ŁÓDŹ ПОЛК"), "łódź полк");
    EXPECT_EQ(capitalized("łódź"), "Łódź");
    EXPECT_EQ(folded("ŁÓDŹ."), folded("Lodz"));
    EXPECT_EQ(folded("d’E\u0301rlon – Straße"), folded("D'Erlon - STRASSE"));
    EXPECT_NE(folded("Полк"), folded("Волк"));
    EXPECT_EQ(on_one_line("\u00A0 1½\t\n３rd\u200B"), "1½ 3rd");
    EXPECT_FALSE(is_utf8("L\xE9ger") || is_utf8("\xED\xA0\x80"));
}

}  // namespace
}  // namespace adjutant
