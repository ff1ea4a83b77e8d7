#include "core/book/starter.h"

#include <algorithm>
#include <map>

#include "core/book/book_file.h"
#include "core/model/resources.h"
#include "core/toml/toml_reader.h"

namespace adjutant::book {

const std::vector<StarterQuestion>& starter_questions() {
    static const std::vector<StarterQuestion> questions = [] {
        constexpr std::string_view source = "books/starter.toml";
        const toml::table document = parse_toml(resource(source).value(), source);
        std::vector<StarterQuestion> all;
        for (const TomlValue& question : TomlValue(document, "starter", source)["question"].list(most::choices, "")) {
            all.push_back({question["text"].name()});
            for (const TomlValue& answer : question["answer"].list(most::choices, "")) {
                all.back().answers.push_back(answer["text"].name());
                all.back().parts.push_back(answer["adds"].prose() + '\n' + question.prose_at("adds") + '\n');
            }
        }
        return all;
    }();
    return questions;
}

Book starter_book(const StarterAnswers& answers) {
    std::string text = "title = \"Our rules\"\n";
    for (std::size_t question = 0; question < answers.size(); ++question)
        text += starter_questions()[question].parts[answers[question]];
    Book book = read_leniently(text, "The new book").book;
    for (Action& action : book.actions) {
        if (std::ranges::count(book.phases, action.phase) == 0) action.phase = book.activation.phase;
    }
    return book;
}

std::optional<StarterAnswers> answers_behind(Book book) {
    // Each answer leaves its own parts, so the questions can be settled one at a time.
    const auto shared_parts = [&](const Book& made) {
        return std::ranges::count_if(made.actions,
                                     [&](const Action& each) { return std::ranges::count(book.actions, each) > 0; }) +
               (made.tracks == book.tracks ? 1 : 0) + (made.activation == book.activation ? most::actions : 0);
    };
    StarterAnswers answers{};
    for (std::size_t question = 0; question < answers.size(); ++question) {
        std::map<std::ptrdiff_t, std::size_t> by_likeness;
        for (std::size_t& answer = answers[question]; answer < starter_questions()[question].answers.size(); ++answer)
            by_likeness.emplace(shared_parts(starter_book(answers)), answer);
        answers[question] = by_likeness.rbegin()->second;
    }
    const Book made = starter_book(answers);
    book.title = made.title;
    book.credit = book.notes = {};
    return book == made ? std::optional(answers) : std::nullopt;
}

}  // namespace adjutant::book
