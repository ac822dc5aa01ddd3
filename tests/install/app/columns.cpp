// The column macros have a second body for C++, which knows containers.
#include <array>
#include <graze/graze.h>
#include <vector>

enum class Layer : uint8_t { dead, enemy };

struct Bullet {
    struct {
        float x, y;
    } position;
    int32_t radius;
    Layer layer;
};

int main() {
    std::vector<Bullet> bullets;
    const grz_column empty = GRZ_FIELD(bullets, position.y);
    bullets.resize(2);
    const grz_column y = GRZ_FIELD(bullets, position.y);
    const grz_column radius = GRZ_FIELD(bullets.data(), radius);
    const grz_column layers = GRZ_FIELD(bullets, layer);
    const std::array<double, 2> angles{};
    const grz_column angle = GRZ_ARRAY(angles);
    const bool right = !empty.first && y.first == &bullets[0].position.y && y.is_float &&
                       y.stride == sizeof(Bullet) && radius.is_integer && !radius.is_float &&
                       layers.size == 1 && angle.is_float && angle.size == sizeof(double);
    return right ? 0 : 1;
}
