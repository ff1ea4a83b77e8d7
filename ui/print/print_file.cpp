#include "ui/print/print_file.h"

#include <QApplication>
#include <QBuffer>
#include <QPdfWriter>

#include "core/rules/catalogue.h"
#include "core/text/errors.h"
#include "ui/look/dialogs.h"
#include "ui/look/text.h"
#include "ui/print/pages.h"
#include "ui/print/papers.h"
#include "ui/print/table_pages.h"

namespace adjutant::ui {
namespace {

Document paper_of(const Session& session, Printout what, Viewer viewer) {
    if (what == Printout::map) return set_up_paper(session, viewer);
    if (what == Printout::state) return state_paper(session, viewer);
    return (what == Printout::review ? review_paper : report_paper)(session, viewer);
}

void set_printout(Pager& pager, const Session& session, const PrintRequest& request, Printout what) {
    const auto view = [&] { return view_of(session.battle(), session.rules(), request.viewer); };
    switch (what) {
    case Printout::sheets: return set_sheets(pager, session, request);
    case Printout::rules: return set_quick_reference(pager, session.rules());
    case Printout::cards: return set_cards(pager, view(), declaration_of(session.rules()));
    case Printout::labels: return set_labels(pager, view(), session.battle().base, request.units);
    case Printout::pack:
        for (const Printout part :
             {Printout::map, Printout::rules, Printout::sheets, Printout::cards, Printout::labels}) {
            set_printout(pager, session, request, part);
        }
        return;
    default: return set_document(pager, paper_of(session, what, request.viewer));
    }
}

/// A card for rules that have none would be a lie, so the page says what there is to say.
void say_no_cards(Pager& pager, const Declaration& rules) {
    pager.add("Cards and mats", {23, Qt::black, true});
    pager.add("The " + qs(rules.name) + " rules use no deck and no zone, so there is nothing to cut out.", {14}, mm(2));
}

/// Fonts and charts need an application, which a command does not have.
class Headless {
public:
    Headless() {
        if (!QApplication::instance()) application_ = std::make_unique<QApplication>(count_, arguments_.data());
    }

private:
    std::array<std::string, 3> words_{"adjutant", "-platform", "offscreen"};
    std::array<char*, 4> arguments_{words_[0].data(), words_[1].data(), words_[2].data(), nullptr};
    int count_ = 3;
    std::unique_ptr<QApplication> application_;
};

}  // namespace

bool is_running_text(Printout what) {
    return what == Printout::map || what == Printout::state || what == Printout::report || what == Printout::review;
}

std::vector<Drawing> pages_of(const Session& session, const PrintRequest& request) {
    const Declaration& rules = declaration_of(session.rules());
    Pager pager(request.paper);
    if (request.what == Printout::cards && rules.decks.empty() && rules.zone.empty()) say_no_cards(pager, rules);
    set_printout(pager, session, request, request.what);
    QString footer = qs(session.battle().title).simplified();
    if (const std::optional<Side> side = request.viewer.side())
        footer += " · " + qs(session.battle()[*side].name) + " copy";
    std::vector<Drawing> pages = pager.finish(footer + " · Adjutant · " + qs(rules.credit));
    if (pages.empty()) throw InputError("There is no unit to print. Choose at least one that this side may know of.");
    return pages;
}

void print_file(const Session& session, const PrintRequest& request, const std::filesystem::path& out) {
    const Headless headless;
    const QString title = qs(session.battle().title);
    const QString ending = from_path(out.extension()).toLower();
    if (ending == ".html" || ending == ".htm") {
        if (!is_running_text(request.what)) {
            throw InputError(
                "Only report, review, state and map can be web pages. Give the file a name that ends in .pdf.");
        }
        return write_file(out, html_of(paper_of(session, request.what, request.viewer), title));
    }
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(title);
    writer.setCreator("Adjutant");
    writer.setPageLayout({page_size_of(request.paper), QPageLayout::Portrait, {}});
    if (!paint_pages(pages_of(session, request), writer))
        throw StorageError("The PDF could not be made. Free some memory and try again.");
    write_file(out, buffer.data());
}

}  // namespace adjutant::ui
