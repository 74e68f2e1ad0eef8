/// Winds as a cloth remembers them, and the air as the kernels get it.
#ifndef SCRIM_CLOTH_AIR_H
#define SCRIM_CLOTH_AIR_H

#include <scrim/cloth.h>

enum { WAVES_PER_WIND = 7 };

/// One travelling wave of turbulence. Its phase is in whole turns.
typedef struct Wave {
    ScrimVec3 amplitude, turns_per_metre;
    float phase;
} Wave;

/// A wind whose mean differs from place to place. It is in kernels/current.h.
typedef struct Current Current;

/// The air's velocity at one moment.
typedef struct Air {
    ScrimVec3 mean;
    Wave *waves; ///< Those that are everywhere.
    Current *currents;
    int wave_count, current_count;
} Air;

/// These two are summed from tick to tick, so that a change of speed or period is no jump.
typedef struct Blowing {
    ScrimWind wind;
    ScrimDouble3 travel; ///< How far it has carried its eddies.
    double gust_turns;   ///< How many gust periods have passed.
} Blowing;

typedef SCRIM_ARRAY(Blowing) Blowings;

/// Room for one tick's work.
typedef struct AirRoom {
    Blowings winds;
    SCRIM_ARRAY(Wave) waves;
    SCRIM_ARRAY(Current) currents;
} AirRoom;

bool scrim_cloth_reserve_air(ScrimCloth *cloth, int wind_count);
void scrim_cloth_free_air(ScrimCloth *cloth);

/// At full strength, and outside its core.
float scrim_wind_speed(const ScrimWind *wind);
/// Whether its mean is the same everywhere.
bool scrim_wind_is_uniform(const ScrimWind *wind);

/// Equal for air that is equal.
uint64_t scrim_air_digest(uint64_t digest, const Air *air);
bool scrim_air_is_calm(const Air *air);

/// The velocity of the air at the end of the last tick, at a place measured from the anchor.
ScrimVec3 scrim_cloth_air_at(const ScrimCloth *cloth, ScrimVec3 position);
/// The same for one wind without its eddies and gusts, at a place measured from its `position`.
ScrimVec3 scrim_wind_mean_at(const ScrimWind *wind, ScrimVec3 position);

#endif
