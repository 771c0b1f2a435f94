#include "tally.hpp"

namespace
{

// The hand-written sides work in floats and hitgrid in doubles, so a graze can go either way. A
// float at the far side of the largest game is a twenty-thousandth of a body's radius.
constexpr uint64_t ANSWERS_FOR_EACH_GRAZE = 10000, SPARE_GRAZES = 2;
constexpr uint64_t FEWEST_ANSWERS = 10 * SPARE_GRAZES;
// Two victims that are met within this fraction of a move are a tie.
constexpr float SAME_TIME = 0.001F;

bool comes_before(hg_pair first, hg_pair second)
{
    return first.a != second.a ? first.a < second.a : first.b < second.b;
}

} // namespace

void Tally::add(bool is_same)
{
    answers++;
    differences += !is_same;
}

void Tally::add_pairs(std::vector<hg_pair> by_hand, std::vector<hg_pair> by_hitgrid)
{
    std::sort(by_hand.begin(), by_hand.end(), comes_before);
    std::sort(by_hitgrid.begin(), by_hitgrid.end(), comes_before);
    std::vector<hg_pair> shared;
    std::set_intersection(by_hand.begin(), by_hand.end(), by_hitgrid.begin(), by_hitgrid.end(),
                          std::back_inserter(shared), comes_before);
    size_t in_either = by_hand.size() + by_hitgrid.size() - shared.size();
    answers += in_either;
    differences += in_either - shared.size();
}

void Tally::add_vectors(const std::vector<Point> &by_hand, const std::vector<Point> &by_hitgrid)
{
    for (size_t i = 0; i < by_hand.size(); i++)
        if (squared(by_hand[i]) != 0 || squared(by_hitgrid[i]) != 0)
            add(length(by_hand[i] - by_hitgrid[i]) < SAME_LENGTH);
}

void Tally::add_impacts(const std::vector<Impact> &by_hand, const std::vector<Impact> &by_hitgrid)
{
    for (size_t i = 0; i < by_hand.size(); i++)
        if (by_hand[i].victim != NO_BODY || by_hitgrid[i].victim != NO_BODY)
            add(by_hand[i].victim == by_hitgrid[i].victim ||
                std::abs(by_hand[i].t - by_hitgrid[i].t) < SAME_TIME);
}

void Tally::judge(const std::string &subject) const
{
    std::string total = std::to_string(answers) + " " + subject;
    if (differences > SPARE_GRAZES + answers / ANSWERS_FOR_EACH_GRAZE)
        throw std::runtime_error("the two sides differ in " + std::to_string(differences) + " of " +
                                 total);
    if (answers < FEWEST_ANSWERS)
        throw std::runtime_error(total + " are too few to compare the two sides by");
}
