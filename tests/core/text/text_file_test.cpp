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
    const std::string polish = "Pu\xB3k J\xF3zefa\n";
    EXPECT_THAT(decoded(polish, "raszyn.toml").note,
                HasSubstr("raszyn.toml was read as Windows-1252. If its accents look wrong, save it"));
    EXPECT_EQ(decoded(polish, "", "Windows-1250").text, "Pułk Józefa\n");
    EXPECT_EQ(decoded("\x93L\xE9ger\x94\r\n\x1A", "").text, "“Léger”\n");
    EXPECT_EQ(decoded("Wait\x85 and see", "").text, "Wait… and see");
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

TEST(Decoded, Utf8IsNeverMistakenWhereverItsOneAccentIs) {
    for (const int rows : {0, 1, 40, 100'000}) {
        std::string list;
        for (int row = 0; row < rows; ++row) list += std::to_string(row) + "e de ligne,Line,520\n";
        for (const std::string accent : {"é", "17e Léger\n", "ł", "Полк", "″", "🎲", "é\x01", "é\x7F", "\uFFFD", "a"}) {
            if (rows > 40 && accent != "é") continue;
            for (const std::string& text : {accent + list, list + accent}) {
                const Decoded read = decoded(text, "list.csv");
                EXPECT_TRUE(read.text == text) << rows << ' ' << accent;
                EXPECT_EQ(read.note, "") << rows << ' ' << accent;
            }
        }
    }
}

TEST(Decoded, UnicodeWithAMarkIsReadWithNoNote) {
    using namespace std::string_literals;
    for (const std::string& bytes :
         {"\xEF\xBB\xBFLé"s, "\xFF\xFEL\0\xE9\0"s, "\xFE\xFF\0L\0\xE9"s, "\xFF\xFE\0\0L\0\0\0\xE9\0\0\0"s}) {
        EXPECT_EQ(decoded(bytes, "").text, "Lé");
        EXPECT_EQ(decoded(bytes, "").note, "");
    }
}

TEST(Decoded, WhatIsBinaryOrHugeIsRefused) {
    const auto refusal = [](const std::string& bytes) { return message_of<InputError>([&] { decoded(bytes, ""); }); };
    EXPECT_THAT(refusal(std::string("\x89PNG\0\0\0", 7)), HasSubstr("not a text file"));
    EXPECT_THAT(refusal("L\xE9ger\x01"), HasSubstr("not a text file"));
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
