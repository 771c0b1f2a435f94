// Markdown tables on standard output, a row at a time, and progress on standard error.
#ifndef BENCH_TABLE_HPP
#define BENCH_TABLE_HPP

#include "race.hpp"

using Cells = std::vector<std::string>;

struct Options {
    bool quick = false, rivals = true;
    std::vector<std::string> only; // A row's labels must include each of these.
    mutable int rows_measured = 0;

    // The number of bodies to use in place of `full`.
    uint32_t size(uint32_t full) const
    {
        return quick ? std::max(full / 500, 20U) : full;
    }

    Plan plan(Plan full) const
    {
        return quick ? Plan{1, 2} : full;
    }
};

class Table
{
  public:
    // `id` names the table's place in docs/benchmarks.md.
    Table(const Options &chosen, std::string id, Cells labels, Cells figures);

    // Measures and prints a row, if the options ask for it.
    void row(const Cells &labels, const std::function<Cells()> &measure);

  private:
    const Options &options;
    std::string name;
    Cells label_headings, figure_headings;
    bool is_started = false;
};

std::string count_text(uint64_t count);
std::string time_text(double seconds);
std::string bytes_text(uint64_t bytes);
std::string ratio_text(double ratio);
// How many times faster hitgrid is, in bold if it is slower.
std::string lead_text(double rival_seconds, double own_seconds);
// In bold if it is above the limit.
std::string limited_text(double ratio, double limit);
// Both times, the limit, and the first over the second.
Cells compare_runners(const Options &options, const Runner &tried, const Runner &baseline,
                      double limit);

#endif
