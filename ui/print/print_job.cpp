#include "ui/print/print_job.h"

#include <QApplication>
#include <QDateTime>
#include <QFileInfo>

#include "core/rules/catalogue.h"
#include "core/text/errors.h"
#include "core/text/file_kind.h"
#include "core/text/saving.h"
#include "ui/look/text.h"
#include "ui/print/papers.h"
#include "ui/print/sheet_choice.h"
#include "ui/print/table_pages.h"

namespace adjutant::ui {
namespace {

Document paper_of(const Session& session, const PrintRequest& request, Printout what, const PaperLook& look) {
    if (what == Printout::map) return set_up_paper(session, request.viewer, request.codes, look);
    if (what == Printout::state) return state_paper(session, request.viewer, look);
    return what == Printout::review ? review_paper(session, request.viewer, look)
                                    : report_paper(session, request.viewer, request.date, look);
}

QString footer_of(const Session& session, Viewer viewer) {
    QString footer = qs(session.battle().title).simplified();
    if (const std::optional<Side> side = viewer.side()) footer += " · " + qs(session.battle()[*side].name) + " copy";
    return footer + " · Adjutant · " + qs(declaration_of(session.rules()).credit);
}

/// A card for rules that have none would be a lie, so the page says what there is to say.
void say_no_cards(Pager& pager, const Declaration& rules) {
    pager.add(banner("Cards and mats", {}, {}, pager.width(), pager.look().neutral));
    pager.add("The " + qs(rules.name) + " rules use no deck and no zone, so there is nothing to cut out.", {14}, mm(2));
}

/// Fonts and charts need an application, which a command does not have.
class Headless {
public:
    Headless() {
        if (QApplication::instance()) return;
        application_ = std::make_unique<QApplication>(count_, arguments_.data());
        QApplication::setOrganizationName("Adjutant");
    }

private:
#if defined(Q_OS_WIN)
    // Off screen, Qt finds no fonts on Windows or macOS. Their own platforms need no window either.
    static constexpr const char* platform = "windows";
#elif defined(Q_OS_MACOS)
    static constexpr const char* platform = "cocoa";
#else
    static constexpr const char* platform = "offscreen";
#endif
    std::array<std::string, 3> words_{"adjutant", "-platform", platform};
    std::array<char*, 4> arguments_{words_[0].data(), words_[1].data(), words_[2].data(), nullptr};
    int count_ = 3;
    std::unique_ptr<QApplication> application_;
};

}  // namespace

bool is_running_text(Printout what) {
    return what == Printout::map || what == Printout::state || what == Printout::report || what == Printout::review;
}

PrintJob::PrintJob(const Session& session, const PrintRequest& request)
    : PageRun(request.paper, footer_of(session, request.viewer), paper_look(session, request)),
      session_(session),
      request_(request) {
    use_measure_of(session.battle());
    const Declaration& rules = declaration_of(session.rules());
    if (request.what == Printout::cards && rules.decks.empty() && rules.zone.empty())
        pieces().emplace_back([&rules](Pager& pager) { say_no_cards(pager, rules); });
    plan(request.what);
    if (!pieces().empty()) return;
    throw InputError(request.what == Printout::sheets && request.only_changed
                         ? "None of these sheets has changed since it was last printed."
                         : "There is no unit to print. Choose at least one that this side may know of.");
}

void PrintJob::plan(Printout what) {
    const auto view = [this] { return view_of(session_.battle(), session_.rules(), request_.viewer); };
    switch (what) {
    case Printout::sheets:
        sheets_ = chosen_sheets(session_, request_);
        return plan_sheets(pieces(), sheets_, request_, session_);
    case Printout::rules:
        pieces().emplace_back(
            [&session = session_](Pager& pager) { set_quick_reference(pager, session.battle(), session.rules()); });
        return;
    case Printout::cards:
        pieces().emplace_back([seen = view(), &battle = session_.battle(), &rules = declaration_of(session_.rules())](
                                  Pager& pager) { set_cards(pager, seen, battle, rules); });
        return;
    case Printout::labels: return plan_labels(pieces(), view(), session_.battle().base, request_.units, width());
    case Printout::pack:
        for (const Printout part :
             {Printout::map, Printout::rules, Printout::sheets, Printout::cards, Printout::labels})
            plan(part);
        return;
    default: return plan_document(pieces(), paper_of(session_, request_, what, look()), width());
    }
}

bool PrintJob::save(const std::filesystem::path& out, const PrintProgress& progress) {
    const QString title = qs(session_.battle().title);
    if (const std::optional<FileKind> kind = kind_by_name(out);
        kind == FileKind::web_page || kind == FileKind::markdown) {
        if (!is_running_text(request_.what))
            throw InputError(
                "Only report, review, state and map can be web pages or Markdown. Give the file a name that ends in "
                ".pdf.");
        const Document paper = paper_of(session_, request_, request_.what, look());
        kept_ = kind == FileKind::markdown
                    ? write_markdown(paper, out)
                    : write_stream(out, OldFile::kept, [&](std::ostream& page) { write_html(page, paper, title); });
        return true;
    }
    if (!save_pdf(out, title, progress)) return false;
    note_printed();
    return true;
}

void PrintJob::note_printed() const {
    if (!sheets_.empty()) remember_printed(session_, request_.viewer, sheets_);
}

std::string day_played(const Session& session, const std::filesystem::path& file) {
    if (session.head() == 0) return {};
    QDate day = QDate::fromString(qs(session.saved().played_on), Qt::ISODate);
    if (!day.isValid() && !file.empty()) day = QFileInfo(from_path(file)).lastModified().date();
    return day.isValid() ? day_text(day).toStdString() : "";
}

std::optional<std::filesystem::path> print_file(const Session& session, const PrintRequest& request,
                                                const std::filesystem::path& out) {
    const Headless headless;
    PrintJob job(session, request);
    job.save(out);
    return job.kept();
}

}  // namespace adjutant::ui
