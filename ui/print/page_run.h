#pragma once

#include "ui/print/pager.h"

class QPagedPaintDevice;

namespace adjutant::ui {

/// Told the share of the work that is done. It returns false to cancel.
using PrintProgress = std::function<bool(double done)>;

/// Numbered pages, laid out a piece at a time so that a window need not wait for the whole of them.
class PageRun {
public:
    PageRun(Paper paper, QString footer, PaperLook look = {})
        : paper_(paper), footer_(std::move(footer)), pager_(paper, std::move(look)) {}

    Paper paper() const { return paper_; }
    const PaperLook& look() const { return pager_.look(); }
    double width() const { return pager_.width(); }
    /// To be filled before any is laid out.
    Pieces& pieces() { return pieces_; }

    bool laid_out() const { return next_ == pieces_.size(); }
    double share_laid_out() const { return static_cast<double>(next_) / static_cast<double>(pieces_.size()); }
    void lay_out_piece();
    /// Returns false if it was cancelled.
    bool lay_out_rest(const PrintProgress& progress = {});

    /// Those that are finished so far.
    int page_count() const;
    /// From 1, with its footer, to be drawn inside the margins.
    Drawing page(int number) const;

    /// Paints these pages, or all, on a PDF writer or a printer that is set to the whole sheet. Returns false if it
    /// was cancelled. Throws StorageError if the device would not take them.
    bool paint(QPagedPaintDevice& device, std::vector<int> numbers = {}, const PrintProgress& progress = {}) const;
    /// Lays out the rest first. Replaces a PDF that is just as Adjutant made it, and keeps any other beside the new
    /// one. Returns false, having written nothing, if it was cancelled. Throws StorageError.
    bool save_pdf(const std::filesystem::path& file, const QString& title, const PrintProgress& progress = {});
    /// Where saving kept the file that it replaced, if it did.
    const std::optional<std::filesystem::path>& kept() const { return kept_; }

protected:
    std::optional<std::filesystem::path> kept_;

private:
    Paper paper_;
    QString footer_;
    Pager pager_;
    Pieces pieces_;
    std::size_t next_ = 0;
};

}  // namespace adjutant::ui
