#include "table.hpp"

#include <iomanip>
#include <iostream>
#include <sstream>

namespace
{

std::string line_of(Cells cells, const Cells &more)
{
    cells.insert(cells.end(), more.begin(), more.end());
    std::string line = "|";
    for (const std::string &cell : cells)
        line += " " + cell + " |";
    return line;
}

std::string three_digits(double value)
{
    std::ostringstream text;
    text << std::fixed << std::setprecision(value < 9.995 ? 2 : value < 99.95 ? 1 : 0) << value;
    return text.str();
}

std::string in_thousands(double value, const Cells &units)
{
    size_t unit = 0;
    for (; value >= 999.5 && unit + 1 < units.size(); unit++)
        value /= 1000;
    return three_digits(value) + " " + units[unit];
}

} // namespace

Table::Table(const Options &chosen, std::string id, Cells labels, Cells figures)
    : options(chosen), name(std::move(id)), label_headings(std::move(labels)),
      figure_headings(std::move(figures))
{
}

void Table::row(const Cells &labels, const std::function<Cells()> &measure)
{
    for (const std::string &wanted : options.only)
        if (wanted != name && std::find(labels.begin(), labels.end(), wanted) == labels.end())
            return;
    if (!is_started)
        std::cout << "\n## " << name << "\n\n"
                  << line_of(label_headings, figure_headings) << '\n'
                  << line_of(Cells(labels.size(), "---"), Cells(figure_headings.size(), "--:"))
                  << std::endl;
    is_started = true;
    options.rows_measured++;
    std::cerr << "measuring " << name << ' ' << line_of(labels, {}) << std::endl;
    std::cout << line_of(labels, measure()) << std::endl;
}

std::string count_text(uint64_t count)
{
    std::string text = std::to_string(count);
    for (size_t end = text.size(); end > 3; end -= 3)
        text.insert(end - 3, ",");
    return text;
}

std::string time_text(double seconds)
{
    return in_thousands(seconds * 1e9, {"ns", "µs", "ms", "s"});
}

std::string bytes_text(uint64_t bytes)
{
    return in_thousands(static_cast<double>(bytes), {"B", "kB", "MB", "GB"});
}

std::string ratio_text(double ratio)
{
    return three_digits(ratio) + "×";
}

std::string lead_text(double rival_seconds, double own_seconds)
{
    std::string text = ratio_text(rival_seconds / own_seconds);
    return rival_seconds < own_seconds ? "**" + text + " (loses)**" : text;
}

std::string limited_text(double ratio, double limit)
{
    return ratio > limit ? "**" + ratio_text(ratio) + " (over)**" : ratio_text(ratio);
}

Cells compare_runners(const Options &options, const Runner &tried, const Runner &baseline,
                      double limit)
{
    auto timings = race({tried, baseline}, options.plan({7, 10}));
    return {time_text(timings[0].typical), time_text(timings[1].typical), ratio_text(limit),
            limited_text(timings[0].typical / timings[1].typical, limit)};
}
