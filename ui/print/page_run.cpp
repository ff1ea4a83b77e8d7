#include "ui/print/page_run.h"

#include <QFile>
#include <QPainter>
#include <QPdfWriter>
#include <numeric>
#include <ostream>

#include "core/text/errors.h"
#include "core/text/saving.h"
#include "ui/look/text.h"

namespace adjutant::ui {
namespace {

constexpr const char* pdf_creator = "Adjutant";

/// A program that marks up a PDF either names itself as the producer, or appends a second table of contents.
bool is_our_pdf(const std::filesystem::path& file) {
    QFile in(from_path(file));
    if (!in.open(QIODevice::ReadOnly)) return false;
    const auto entry = [](const QByteArray& key, const QByteArray& words) {
        QByteArray start = '/' + key + " (\xFE\xFF";
        for (const char letter : words) start.append('\0').append(letter);
        return start;
    };
    const QByteArray creator = entry("Creator", pdf_creator) + ')';
    const QByteArray producer = entry("Producer", "Qt ");
    bool created = false;
    bool produced = false;
    qsizetype tables = 0;
    for (QByteArray line; !(line = in.readLine(1 << 16)).isEmpty();) {
        created = created || line.startsWith(creator);
        produced = produced || line.startsWith(producer);
        tables += line.count("startxref");
    }
    return created && produced && tables == 1;
}

/// Passes what Qt writes straight on.
class StreamDevice final : public QIODevice {
public:
    explicit StreamDevice(std::ostream& out) : out_(out) { setOpenMode(WriteOnly); }
    bool isSequential() const override { return true; }

private:
    qint64 readData(char* /*data*/, qint64 /*size*/) override { return -1; }
    qint64 writeData(const char* data, qint64 size) override { return out_.write(data, size) ? size : -1; }

    std::ostream& out_;
};

}  // namespace

void PageRun::lay_out_piece() {
    if (!laid_out()) std::exchange(pieces_[next_++], {})(pager_);
}

bool PageRun::lay_out_rest(const PrintProgress& progress) {
    while (!laid_out()) {
        lay_out_piece();
        if (progress && !progress(share_laid_out())) return false;
    }
    return true;
}

int PageRun::page_count() const {
    return laid_out() ? pager_.pages_begun() : std::max(0, pager_.pages_begun() - 1);
}

Drawing PageRun::page(int number) const {
    return pager_.page(number, footer_,
                       QString::number(number) + (laid_out() ? " of " + QString::number(page_count()) : ""));
}

bool PageRun::paint(QPagedPaintDevice& device, std::vector<int> numbers, const PrintProgress& progress) const {
    constexpr const char* refused =
        "The pages were not taken. Check that the printer is on, and that there is memory to spare.";
    if (numbers.empty()) {
        numbers.resize(static_cast<std::size_t>(page_count()));
        std::iota(numbers.begin(), numbers.end(), 1);
    }
    QPainter painter;
    if (!painter.begin(&device)) throw StorageError(refused);
    const double per_unit = device.logicalDpiX() / mm(25.4);
    for (double done = 0; const int number : numbers) {
        if (done > 0 && !device.newPage()) throw StorageError(refused);
        painter.setTransform(QTransform::fromScale(per_unit, per_unit).translate(page_margin, page_margin));
        page(number).paint(painter);
        if (++done; progress && !progress(done / count_of(numbers))) return false;
    }
    if (!painter.end()) throw StorageError(refused);
    return true;
}

bool PageRun::save_pdf(const std::filesystem::path& file, const QString& title, const PrintProgress& progress) {
    struct Cancelled : std::exception {};
    const auto half = [&progress](double start) -> PrintProgress {
        return [&progress, start](double done) { return !progress || progress(start + done / 2); };
    };
    if (!lay_out_rest(half(0))) return false;
    try {
        kept_ = write_stream(file, is_our_pdf(file) ? OldFile::dropped : OldFile::kept, [&](std::ostream& out) {
            StreamDevice device(out);
            QPdfWriter writer(&device);
            writer.setTitle(title);
            writer.setCreator(pdf_creator);
            writer.setPageLayout({page_size_of(paper_), QPageLayout::Portrait, {}});
            if (!paint(writer, {}, half(0.5))) throw Cancelled();
        });
    } catch (const Cancelled&) {
        return false;
    }
    return true;
}

}  // namespace adjutant::ui
