// The survivors game apart from its collision: its things, and what they do with the answers.
#ifndef BENCH_GAMES_SURVIVORS_RULES_HPP
#define BENCH_GAMES_SURVIVORS_RULES_HPP

#include "game.hpp"
#include "level.hpp"

namespace survivors
{

enum : uint32_t { WALL = 1, PLAYER = 2, MAGNET = 4, ENEMY = 8, BULLET = 16, GEM = 32 };
constexpr uint32_t THE_WALL = NO_BODY - 1; // as a bullet's victim

constexpr float GROUND_EACH = 1100; // enemies cover a tenth of it
constexpr Point PLAYER_HALF_SIZE = {5, 5};
constexpr float ENEMY_RADIUS = 6, GEM_RADIUS = 3, MAGNET_RADIUS = 60, BOMB_RADIUS = 40;
constexpr float PLAYER_SPEED = 2, WALK = 0.7F, RUN = 1, BULLET_SPEED = 12, GEM_SPEED = 4;
constexpr float GUN_RANGE = 300;
constexpr int HEALTH = 100, BULLET_DAMAGE = 10, BOMB_DAMAGE = 1;
constexpr uint32_t ENEMIES_FOR_EACH_GUN = 50, ENEMIES_FOR_EACH_BOMB = 100, ENEMIES_FOR_EACH_GEM = 2;
constexpr uint32_t FRAMES_BETWEEN_TURNS = 60, FRAMES_BETWEEN_LOOKS = 8, FRAMES_BETWEEN_SHOTS = 4;
constexpr uint32_t BULLETS_A_GUN = 8; // by which time the oldest is out of range

// Things of one kind, in slots that are used again.
struct Pool {
    std::vector<Point> at, before; // `before` is the place in the last frame, or at birth.
    std::vector<uint8_t> is_alive;
    std::vector<uint32_t> born, dead; // in this frame

    explicit Pool(uint32_t slots) : at(slots), before(slots), is_alive(slots)
    {
    }

    uint32_t size() const
    {
        return static_cast<uint32_t>(at.size());
    }

    void start_frame()
    {
        before = at;
        born.clear();
        dead.clear();
    }

    void kill(uint32_t i)
    {
        if (is_alive[i])
            dead.push_back(i);
        is_alive[i] = false;
    }

    void spawn(uint32_t i, Point place)
    {
        kill(i);
        at[i] = before[i] = place;
        is_alive[i] = true;
        born.push_back(i);
    }
};

// What the rules hand to both sides.
struct Field {
    float side;
    Level level;
    Pool enemies, bullets, gems;
    Point player = {}, player_move = {};
    std::vector<Point> guns; // The first is the player's.
    std::vector<Point> bombs;
    std::vector<uint32_t> lookers, flying_gems;

    Field(uint32_t count, rng &random)
        : side(TILE * std::ceil(side_giving(GROUND_EACH, count) / TILE)),
          level(static_cast<int>(side / TILE), random), enemies(count),
          bullets(count / ENEMIES_FOR_EACH_GUN * BULLETS_A_GUN), gems(count / ENEMIES_FOR_EACH_GEM),
          guns(count / ENEMIES_FOR_EACH_GUN), bombs(count / ENEMIES_FOR_EACH_BOMB)
    {
        for (Point &gun : guns)
            gun = level.open_place(random, PLAYER_HALF_SIZE.x);
        player = guns[0];
    }
};

// What each side hands back.
struct Answers {
    Point player;
    std::vector<Point> enemies;        // parted, and out of the walls
    std::vector<Impact> impacts;       // by bullet
    std::vector<uint32_t> targets;     // by gun
    std::vector<hg_pair> bombed;       // a bomb and an enemy
    std::vector<hg_pair> sightings;    // 0 and an enemy that sees the player
    std::vector<hg_pair> gems_reached; // 0 and a gem that has just come within the magnet

    explicit Answers(const Field &field)
        : player(field.player), enemies(field.enemies.size()), impacts(field.bullets.size()),
          targets(field.guns.size(), NO_BODY)
    {
    }

    void clear_lists()
    {
        bombed.clear();
        sightings.clear();
        gems_reached.clear();
    }
};

class Rules
{
  public:
    Rules(Field &played, rng seeded)
        : field(played), random(seeded), health(field.enemies.size()), speeds(health.size(), WALK),
          bullet_velocities(field.bullets.size())
    {
    }

    void play(uint32_t frame, const Answers &last)
    {
        for (Pool *pool : {&field.enemies, &field.bullets, &field.gems})
            pool->start_frame();
        field.guns[0] = field.player = last.player;
        if (frame % FRAMES_BETWEEN_TURNS == 0)
            field.player_move = random_heading(random, PLAYER_SPEED);
        if (frame == 0) {
            populate();
            return;
        }
        deal_damage(last);
        move_gems(last);
        move_enemies(frame, last);
        move_bullets(frame, last);
        for (Point &bomb : field.bombs)
            bomb = random_place(random, 0, field.side);
    }

  private:
    void populate()
    {
        for (uint32_t i = 0; i < field.enemies.size(); i++) {
            field.enemies.spawn(i, field.level.open_place(random, ENEMY_RADIUS));
            health[i] = 1 + static_cast<int>(random_below(&random, HEALTH));
        }
        for (uint32_t i = 0; i < field.gems.size(); i++)
            field.gems.spawn(i, field.level.open_place(random, GEM_RADIUS));
    }

    void deal_damage(const Answers &last)
    {
        for (uint32_t bullet = 0; bullet < field.bullets.size(); bullet++) {
            uint32_t victim = last.impacts[bullet].victim;
            if (victim != NO_BODY)
                field.bullets.kill(bullet);
            if (victim < field.enemies.size())
                health[victim] -= BULLET_DAMAGE;
        }
        for (hg_pair pair : last.bombed)
            health[pair.b] -= BOMB_DAMAGE;
    }

    void move_gems(const Answers &last)
    {
        std::vector<uint32_t> &flying = field.flying_gems;
        for (hg_pair pair : last.gems_reached)
            if (std::find(flying.begin(), flying.end(), pair.b) == flying.end())
                flying.push_back(pair.b);
        for (uint32_t gem : flying) {
            Point way = field.player - field.gems.at[gem];
            field.gems.at[gem] += along(way, GEM_SPEED);
            if (length(way) < GEM_SPEED)
                field.gems.kill(gem);
        }
        auto is_taken = [&](uint32_t gem) { return !field.gems.is_alive[gem]; };
        flying.erase(std::remove_if(flying.begin(), flying.end(), is_taken), flying.end());
    }

    // It takes the place of the oldest.
    void drop_gem(Point place)
    {
        uint32_t gem = gems_dropped++ % field.gems.size();
        std::vector<uint32_t> &flying = field.flying_gems;
        flying.erase(std::remove(flying.begin(), flying.end(), gem), flying.end());
        field.gems.spawn(gem, place);
    }

    void move_enemies(uint32_t frame, const Answers &last)
    {
        for (uint32_t enemy : field.lookers)
            speeds[enemy] = WALK;
        for (hg_pair pair : last.sightings)
            speeds[pair.b] = RUN;
        field.lookers.clear();
        for (uint32_t i = 0; i < field.enemies.size(); i++) {
            Point &at = field.enemies.at[i];
            at = last.enemies[i] + along(field.player - last.enemies[i], speeds[i]);
            if (health[i] <= 0) {
                drop_gem(at);
                field.enemies.spawn(i, field.level.open_place(random, ENEMY_RADIUS));
                health[i] = HEALTH;
            }
            // A ray must have some length.
            if ((frame + i) % FRAMES_BETWEEN_LOOKS == 0 && squared(field.player - at) > 0)
                field.lookers.push_back(i);
        }
    }

    void move_bullets(uint32_t frame, const Answers &last)
    {
        for (uint32_t gun = 0; gun < field.guns.size(); gun++) {
            uint32_t beat = frame + gun, target = last.targets[gun];
            if (beat % FRAMES_BETWEEN_SHOTS != 0 || target == NO_BODY)
                continue;
            uint32_t bullet = gun * BULLETS_A_GUN + beat / FRAMES_BETWEEN_SHOTS % BULLETS_A_GUN;
            field.bullets.spawn(bullet, field.guns[gun]);
            bullet_velocities[bullet] = along(last.enemies[target] - field.guns[gun], BULLET_SPEED);
        }
        for (uint32_t i = 0; i < field.bullets.size(); i++)
            if (field.bullets.is_alive[i])
                field.bullets.at[i] += bullet_velocities[i];
    }

    Field &field;
    rng random;
    std::vector<int> health;
    std::vector<float> speeds;
    std::vector<Point> bullet_velocities;
    uint32_t gems_dropped = 0;
};

} // namespace survivors

#endif
