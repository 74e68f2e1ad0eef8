/// What every layer stands on: errors, memory, files, hashing, exact maths, jobs and properties.
#ifndef SCRIM_BASE_H
#define SCRIM_BASE_H

#include <scrim/base/data.h>
#include <scrim/base/error.h>
#include <scrim/base/exact.h>
#include <scrim/base/file.h>
#include <scrim/base/file_list.h>
#include <scrim/base/hash.h>
#include <scrim/base/isa.h>
#include <scrim/base/jobs.h>
#include <scrim/base/memory.h>
#include <scrim/base/names.h>
#include <scrim/base/property.h>
#include <scrim/base/rotation.h>
#include <scrim/base/transform.h>
#include <scrim/base/vector.h>

/// Time is a count of ticks.
enum { SCRIM_TICKS_PER_SECOND = 60 };

#endif
