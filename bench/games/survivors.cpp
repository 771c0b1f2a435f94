// A survivors game, which uses everything at once. A horde chases the player through a level, and
// runs when it sees them. The player and some turrets shoot at the nearest enemy, bombs fall, and
// the dead leave gems, which fly to a player who comes near.
//
// The two sides part a crowd differently, so both start each frame from hitgrid's answers, and
// answer every question before they move anything.
#include "catalogue.hpp"
#include "game_world.hpp"
#include "relaxation.hpp"
#include "survivors_rules.hpp"

namespace
{

using namespace survivors;

// In diameters. Births land in the crowd and walls pinch it, so it has more slack than a free one.
constexpr double MOST_OVERLAP = 0.1;

class HandSide
{
  public:
    explicit HandSide(const Field &played)
        : field(played), grid(field.side, CELL, field.enemies.size()),
          sorted_moves(field.enemies.size()), was_in_magnet(field.gems.size())
    {
    }

    void answer(Answers &answers)
    {
        answers.clear_lists();
        sort_enemies();
        for (uint32_t i = 0; i < field.bullets.size(); i++)
            answers.impacts[i] = field.bullets.is_alive[i] ? first_impact(i) : Impact{};
        find_gems_reached(answers.gems_reached);
        for (size_t gun = 0; gun < field.guns.size(); gun++)
            answers.targets[gun] = nearest_enemy(field.guns[gun]);
        for (uint32_t bomb = 0; bomb < field.bombs.size(); bomb++)
            find_bombed(bomb, answers.bombed);
        for (uint32_t enemy : field.lookers) {
            Point eye = field.enemies.at[enemy];
            if (field.level.time_to_wall(eye, field.player - eye) == NEVER)
                answers.sightings.push_back({0, enemy});
        }
        part_enemies(answers.enemies);
        answers.player =
            field.level.move_box(field.player, PLAYER_HALF_SIZE, field.player_move).end;
    }

  private:
    static constexpr float CELL = Relaxation::REACH * ENEMY_RADIUS;

    void sort_enemies()
    {
        grid.fill(field.enemies.at);
        float longest_squared = 0;
        for (size_t i = 0; i < sorted_moves.size(); i++) {
            sorted_moves[i] = grid.at[i] - field.enemies.before[grid.ids[i]];
            longest_squared = std::max(longest_squared, squared(sorted_moves[i]));
        }
        longest_move = std::sqrt(longest_squared);
    }

    Impact first_impact(uint32_t bullet) const
    {
        Point from = field.bullets.before[bullet], to = field.bullets.at[bullet];
        Impact first;
        first.offer(THE_WALL, field.level.time_to_wall(from, to - from));
        grid.for_each_near(box_round(from, to, ENEMY_RADIUS + longest_move), [&](uint32_t j) {
            Point move = to - from - sorted_moves[j];
            first.offer(grid.ids[j], time_to_circle(to - grid.at[j] - move, move, ENEMY_RADIUS));
        });
        return first;
    }

    void find_gems_reached(std::vector<hg_pair> &reached)
    {
        constexpr float REACH = MAGNET_RADIUS + GEM_RADIUS;
        for (uint32_t gem : field.gems.born)
            was_in_magnet[gem] = false;
        for (uint32_t gem = 0; gem < field.gems.size(); gem++) {
            bool is_in = squared(field.gems.at[gem] - field.player) < REACH * REACH;
            if (is_in && !was_in_magnet[gem] && field.gems.is_alive[gem])
                reached.push_back({0, gem});
            was_in_magnet[gem] = is_in;
        }
    }

    // Searches ever wider squares, until the best so far is nearer than the square's side.
    uint32_t nearest_enemy(Point gun) const
    {
        constexpr float FARTHEST = GUN_RANGE + ENEMY_RADIUS;
        uint32_t nearest = NO_BODY;
        float best = FARTHEST * FARTHEST, reach = 0;
        while (reach * reach < best) {
            reach = std::min(2 * reach + CELL, FARTHEST);
            grid.for_each_near(box_round(gun, gun, reach), [&](uint32_t j) {
                float square = squared(grid.at[j] - gun);
                nearest = square < best ? grid.ids[j] : nearest;
                best = std::min(best, square);
            });
        }
        return nearest;
    }

    void find_bombed(uint32_t bomb, std::vector<hg_pair> &bombed) const
    {
        constexpr float REACH = BOMB_RADIUS + ENEMY_RADIUS;
        Point centre = field.bombs[bomb];
        grid.for_each_near(box_round(centre, centre, REACH), [&](uint32_t j) {
            if (squared(grid.at[j] - centre) < REACH * REACH)
                bombed.push_back({bomb, grid.ids[j]});
        });
    }

    void part_enemies(std::vector<Point> &parted)
    {
        relaxation.part(grid, ENEMY_RADIUS);
        for (size_t i = 0; i < parted.size(); i++) {
            uint32_t enemy = grid.ids[i];
            bool is_pressed_in = field.level.holds_point(grid.at[i]);
            parted[enemy] = field.level.push_out(
                is_pressed_in ? field.enemies.at[enemy] : grid.at[i], ENEMY_RADIUS);
        }
    }

    const Field &field;
    Grid grid;
    Relaxation relaxation;
    std::vector<Point> sorted_moves;
    float longest_move = 0;
    std::vector<uint32_t> was_in_magnet;
};

class HitgridSide
{
  public:
    HitgridSide(const Field &played, const GameSetup &setup)
        : field(played), world(setup), crowd(world.watch(ENEMY, ENEMY | WALL)),
          shots(world.watch(BULLET, ENEMY | WALL, HG_WATCH_SWEPT | HG_WATCH_FIRST)),
          pickups(world.watch(MAGNET, GEM, HG_WATCH_EVENTS)),
          player(world.add(box_shape(PLAYER_HALF_SIZE), field.player, PLAYER)),
          magnet(world.add(circle_shape(MAGNET_RADIUS), field.player, MAGNET)),
          enemies(field.enemies.size()), bullets(field.bullets.size()), gems(field.gems.size()),
          found(enemies.size()), found_users(enemies.size())
    {
        hg_tilemap_def walls = field.level.tilemap(WALL);
        walls.user = THE_WALL;
        world.add(walls);
    }

    void answer(Answers &answers)
    {
        answers.clear_lists();
        follow_field();
        world.step();
        world.read_impacts(shots, answers.impacts, 0);
        auto reach = [&](uint32_t, uint32_t gem, uint32_t) {
            answers.gems_reached.push_back({0, gem});
        };
        world.for_each_pair(pickups, reach, hg_watch_entered);
        for (size_t gun = 0; gun < field.guns.size(); gun++)
            answers.targets[gun] = nearest_enemy(field.guns[gun]);
        for (uint32_t bomb = 0; bomb < field.bombs.size(); bomb++)
            find_bombed(bomb, answers.bombed);
        for (uint32_t enemy : field.lookers)
            if (sees_player(field.enemies.at[enemy]))
                answers.sightings.push_back({0, enemy});
        checked(hg_watch_separate(world, crowd, nullptr));
        world.get_positions(enemies, answers.enemies);
        answers.player = move_player();
    }

  private:
    static constexpr hg_filter ONLY_ENEMIES = {ENEMY, 0, 0, {}}, ONLY_WALLS = {WALL, 0, 0, {}};

    void renew(const Pool &pool, std::vector<hg_body> &bodies, float radius, uint32_t layer)
    {
        for (uint32_t i : pool.dead)
            world.remove(bodies[i]);
        for (uint32_t i : pool.born)
            bodies[i] = world.add(circle_shape(radius), pool.before[i], layer, i);
    }

    void follow_field()
    {
        renew(field.enemies, enemies, ENEMY_RADIUS, ENEMY);
        renew(field.bullets, bullets, 0, BULLET);
        renew(field.gems, gems, GEM_RADIUS, GEM);
        world.set_positions(enemies, field.enemies.at);
        world.set_positions(bullets, field.bullets.at);
        for (uint32_t gem : field.flying_gems)
            world.set_position(gems[gem], field.gems.at[gem]);
        world.set_position(magnet, field.player);
    }

    uint32_t nearest_enemy(Point gun)
    {
        hg_hit hit;
        if (!checked(hg_query_nearest(world, gun.x, gun.y, GUN_RANGE, &ONLY_ENEMIES, &hit, 1)))
            return NO_BODY;
        return static_cast<uint32_t>(hg_body_user(world, hit.body));
    }

    void find_bombed(uint32_t bomb, std::vector<hg_pair> &bombed)
    {
        hg_shape blast = circle_shape(BOMB_RADIUS);
        hg_pose pose = {field.bombs[bomb].x, field.bombs[bomb].y, 0};
        uint32_t count = checked(hg_query_shape(world, &blast, &pose, &ONLY_ENEMIES, found.data(),
                                                field.enemies.size()));
        world.get_users(found.data(), found_users.data(), count);
        for (uint32_t i = 0; i < count; i++)
            bombed.push_back({bomb, static_cast<uint32_t>(found_users[i])});
    }

    bool sees_player(Point eye)
    {
        Point way = field.player - eye;
        return !checked(hg_cast_ray_any(world, eye.x, eye.y, way.x, way.y, &ONLY_WALLS));
    }

    Point move_player()
    {
        hg_move move = {};
        move.dx = field.player_move.x;
        move.dy = field.player_move.y;
        move.slide = WALL;
        hg_move_result end;
        checked(hg_body_move(world, player, &move, &end));
        return {end.x, end.y};
    }

    const Field &field;
    GameWorld world;
    hg_watch crowd, shots, pickups;
    hg_body player, magnet;
    std::vector<hg_body> enemies, bullets, gems, found;
    std::vector<uint64_t> found_users;
};

class Survivors : public Game
{
  public:
    explicit Survivors(const GameSetup &setup)
        : random{setup.seed}, field(setup.count, random), rules(field, random), hand_side(field),
          hitgrid_side(field, setup), hand(field), hitgrid(field),
          judging_grid(field.side, 2 * ENEMY_RADIUS, setup.count)
    {
    }

    void play(int frame) override
    {
        rules.play(frame, hitgrid);
    }

    void by_hand() override
    {
        hand_side.answer(hand);
    }

    void by_hitgrid() override
    {
        hitgrid_side.answer(hitgrid);
    }

    void compare(Tallies &tallies) override
    {
        tallies["impacts"].add_impacts(hand.impacts, hitgrid.impacts);
        tallies["gems reached"].add_pairs(hand.gems_reached, hitgrid.gems_reached);
        tallies["bombed enemies"].add_pairs(hand.bombed, hitgrid.bombed);
        tallies["sightings"].add_pairs(hand.sightings, hitgrid.sightings);
        Tally &targets = tallies["targets"];
        for (size_t gun = 0; gun < field.guns.size(); gun++)
            if (hand.targets[gun] != NO_BODY || hitgrid.targets[gun] != NO_BODY)
                targets.add(std::abs(range(gun, hand) - range(gun, hitgrid)) < SAME_LENGTH);
        if (!field.level.rounds_a_corner(field.player, PLAYER_HALF_SIZE, field.player_move))
            tallies["moves"].add(length(hand.player - hitgrid.player) < SAME_LENGTH);
        for (const Answers *answers : {&hand, &hitgrid})
            for (Point enemy : answers->enemies)
                if (field.level.holds_point(enemy))
                    throw std::runtime_error("an enemy is in a wall");
    }

    void sample_crowd() override
    {
        std::vector<Point> unparted;
        for (Point enemy : field.enemies.at)
            unparted.push_back(field.level.push_out(enemy, ENEMY_RADIUS));
        unparted_overlap += mean_overlap(judging_grid, unparted, ENEMY_RADIUS);
        hand_overlap += mean_overlap(judging_grid, hand.enemies, ENEMY_RADIUS);
        hitgrid_overlap += mean_overlap(judging_grid, hitgrid.enemies, ENEMY_RADIUS);
        samples++;
    }

    std::string judge_crowd() const override
    {
        std::string text =
            quality_text("overlap", hitgrid_overlap / samples, hand_overlap / samples);
        if (!(hitgrid_overlap / samples < MOST_OVERLAP && hand_overlap < unparted_overlap))
            throw std::runtime_error("the horde falls short: " + text);
        return text;
    }

  private:
    // From a gun to its target's edge. Two enemies that are as near as each other are both right.
    float range(size_t gun, const Answers &answers) const
    {
        uint32_t target = answers.targets[gun];
        if (target == NO_BODY)
            return GUN_RANGE;
        return std::max(0.0F, length(field.enemies.at[target] - field.guns[gun]) - ENEMY_RADIUS);
    }

    rng random;
    Field field;
    Rules rules;
    HandSide hand_side;
    HitgridSide hitgrid_side;
    Answers hand, hitgrid;

    Grid judging_grid;
    double unparted_overlap = 0, hand_overlap = 0, hitgrid_overlap = 0; // summed over the samples
    int samples = 0;
};

} // namespace

std::unique_ptr<Game> make_survivors(const GameSetup &setup)
{
    return std::make_unique<Survivors>(setup);
}
