#include <scrim/timeline/speed.h>

bool scrim_speed_make(const ScrimSetting *setting, ScrimArena *arena, ScrimSpeed *speed) {
    double first = setting ? setting->value.numbers[0] : 1;
    *speed = (ScrimSpeed){.first = first, .last = first};
    if (!setting || setting->keys.count == 0) {
        return true;
    }
    const ScrimKey *last = &setting->keys.items[setting->keys.count - 1];
    int count = (int)ceil(last->time * SCRIM_TICKS_PER_SECOND) + 1;
    double *played = SCRIM_NEW(arena, double, (size_t)count);
    // Summed once, by the midpoint rule, so that a seek finds its time without summing again.
    for (int age = 1; played && age < count; age++) {
        double midway = (age - 0.5) / SCRIM_TICKS_PER_SECOND;
        played[age] = played[age - 1] + scrim_setting_value(setting, midway).numbers[0];
    }
    *speed = (ScrimSpeed){first, last->value.numbers[0], played, count};
    return played != NULL;
}

double scrim_speed_played(const ScrimSpeed *speed, double age) {
    int last = speed->count - 1;
    if (age <= 0 || !speed->played) {
        return speed->first * age;
    }
    if (age >= last) {
        return speed->played[last] + speed->last * (age - last);
    }
    const double *pair = &speed->played[(int)age];
    return pair[0] + (pair[1] - pair[0]) * (age - floor(age));
}

double scrim_speed_age(const ScrimSpeed *speed, double played) {
    int low = 0, high = speed->played ? speed->count - 1 : 0;
    double left = played - (speed->played ? speed->played[high] : 0);
    if (played <= 0) {
        return 0;
    }
    if (left > 0 || !speed->played) {
        return speed->last > 0 ? high + left / speed->last : INFINITY;
    }
    while (high - low > 1) {
        int middle = low + (high - low) / 2;
        bool is_short = speed->played[middle] < played;
        low = is_short ? middle : low;
        high = is_short ? high : middle;
    }
    return low + (played - speed->played[low]) / (speed->played[high] - speed->played[low]);
}
