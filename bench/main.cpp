#include "suites.hpp"
#include "with_hitgrid.hpp"

#include <getopt.h>

#include <iostream>

namespace
{

enum { EXIT_USAGE = 2 };

const char USAGE[] = R"(Usage: hitgrid-bench [OPTION]... [SUITE]...
Times hitgrid against hand-written code and other libraries, and prints Markdown tables.
Exits with 1 if answers differ.

Suites: games, pairs, still, queries, contacts, cliffs, shapes. The default is all of them.

  --only LABEL   only the table of this name, or the rows with this label, such as
                 "short ray" or 100,000; may be repeated, and all must match
  --no-rivals    leave out the other libraries' indexes
  --quick        tiny sizes, to check that everything runs and agrees
  --help         print this
)";

struct Suite {
    const char *name;
    void (*run)(const Options &);
};

const Suite SUITES[] = {{"games", run_games},       {"pairs", run_pairs},
                        {"still", run_still},       {"queries", run_queries},
                        {"contacts", run_contacts}, {"cliffs", run_cliffs},
                        {"shapes", run_shapes}};

// publish.py takes only the tables of a run at full size.
const char *extent_of(const Options &options)
{
    if (options.quick)
        return "quick";
    return options.rivals && options.only.empty() ? "full size" : "partial";
}

void print_setting(const char *extent)
{
    static const char *const instruction_sets[] = {"",     "plain C", "SSE2",
                                                   "AVX2", "NEON",    "WebAssembly"};
    hg_stats stats = {};
    checked(hg_world_stats(make_world().get(), &stats));
    std::cout << "## setting\n\n"
              << "- Machine: " BENCH_MACHINE "\n"
              << "- hitgrid " << hg_version() << ", built by " BENCH_BUILD ", using "
              << instruction_sets[stats.simd] << '\n'
              << "- Chipmunk2D " << chipmunk_version() << ", Box2D " << box2d_version()
              << ", Bullet " << bullet_version() << ", CGAL " << cgal_version() << '\n'
              << "- Run: " << extent << '\n';
}

int refuse(const std::string &reason)
{
    std::cerr << reason << "Try hitgrid-bench --help.\n";
    return EXIT_USAGE;
}

int run(int argc, char **argv)
{
    const option known[] = {{"only", required_argument, nullptr, 'o'},
                            {"no-rivals", no_argument, nullptr, 'n'},
                            {"quick", no_argument, nullptr, 'q'},
                            {"help", no_argument, nullptr, 'h'},
                            {}};
    Options options;
    for (int letter; (letter = getopt_long(argc, argv, "", known, nullptr)) != -1;) {
        if (letter == '?')
            return refuse("");
        if (letter == 'h')
            return std::cout << USAGE ? EXIT_SUCCESS : EXIT_FAILURE;
        if (letter == 'o')
            options.only.emplace_back(optarg);
        options.rivals &= letter != 'n';
        options.quick |= letter == 'q';
    }
    std::vector<Suite> chosen;
    for (int i = optind; i < argc; i++) {
        std::string name = argv[i];
        const Suite *suite = std::find_if(std::begin(SUITES), std::end(SUITES),
                                          [&](const Suite &each) { return each.name == name; });
        if (suite == std::end(SUITES))
            return refuse("hitgrid-bench: there is no suite named '" + name + "'\n");
        chosen.push_back(*suite);
    }
    print_setting(extent_of(options));
    if (chosen.empty())
        chosen.assign(std::begin(SUITES), std::end(SUITES));
    for (const Suite &suite : chosen)
        suite.run(options);
    return options.rows_measured > 0
               ? EXIT_SUCCESS
               : refuse("hitgrid-bench: no row has all the labels given with --only\n");
}

} // namespace

int main(int argc, char **argv)
{
    try {
        return run(argc, argv);
    } catch (const std::exception &error) {
        std::cerr << "hitgrid-bench: " << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
