/*
 * Farpoint, a deterministic engine for space games. This file is generated; see docs/c.md.
 *
 * Text is UTF-8 and ends with a zero. A pointer that is passed in is null, or valid for the call. A pointer
 * that is given out is the library's, and lasts until the same function is next called on that session, or the
 * session is closed. A session is used by one thread at a time.
 */

#ifndef FARPOINT_H
#define FARPOINT_H

#include <stddef.h>
#include <stdint.h>

// How a call came out. After any but the first, `farpoint_error` says why.
enum FarpointResult
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It was done.
  FARPOINT_RESULT_OK = 0,
  // The engine refused it, and nothing has changed.
  FARPOINT_RESULT_REFUSED = 1,
  // A pointer was null, or text was not UTF-8. Nothing has changed.
  FARPOINT_RESULT_BAD_ARGUMENT = 2,
  // The engine has a fault. The session can only be closed.
  FARPOINT_RESULT_FAILED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum FarpointResult FarpointResult;
#else
typedef int32_t FarpointResult;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a craft is moving. Later versions may add more.
enum FarpointStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // On rails.
  FARPOINT_STATUS_COASTING = 0,
  // Under thrust, above the ground band.
  FARPOINT_STATUS_POWERED = 1,
  // Where air or ground can be met.
  FARPOINT_STATUS_IN_BAND = 2,
  // On the ground.
  FARPOINT_STATUS_LANDED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum FarpointStatus FarpointStatus;
#else
typedef int32_t FarpointStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A world, its clock and its verbs.
typedef struct FarpointSession FarpointSession;

// An entity's or a projectile's identity, which is never used again. None has a serial of 0.
typedef struct {
  // The world that made it. A lone world is 0.
  uint64_t origin;
  // A verb calls it `#SERIAL`, or `#SERIAL@ORIGIN`.
  uint64_t serial;
} FarpointId;

// Right-handed, with +Y up, in SI units.
typedef struct {
  double x;
  double y;
  double z;
} FarpointVec3;

// A rotation.
typedef struct {
  double x;
  double y;
  double z;
  double w;
} FarpointQuat;

// A craft. Its nose is -Z.
typedef struct {
  // Its identity.
  FarpointId id;
  // It is empty if it has none.
  const char *name;
  // What the four that follow are measured in, such as `earth`.
  const char *frame;
  // m.
  FarpointVec3 position;
  // m/s.
  FarpointVec3 velocity;
  // From its own axes to the frame's.
  FarpointQuat orientation;
  // rad/s.
  FarpointVec3 angular_velocity;
  // From 0 to 1.
  double throttle;
  // How it is moving.
  FarpointStatus status;
} FarpointEntity;

// A round in flight.
typedef struct {
  // Its identity.
  FarpointId id;
  // m.
  FarpointVec3 position;
  // m/s.
  FarpointVec3 velocity;
} FarpointProjectile;

// Something that happened.
typedef struct {
  // When.
  uint64_t tick;
  // Whom it happened to.
  FarpointId entity;
  // In a contact, the other craft or the projectile.
  FarpointId other;
  // Such as `contact`, `touchdown`, `liftoff` or `frame_change`.
  const char *kind;
  // All of it, as `farpoint run --json` gives it.
  const char *json;
} FarpointEvent;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as `0.1.0`. It lasts for ever.
const char *farpoint_version(void);

// Why this thread's latest failed call failed. It lasts until another does.
const char *farpoint_error(void);

// Opens a scenario's TOML text, or a built-in name such as `orbit`.
FarpointResult farpoint_open(const char *scenario, FarpointSession **session);

// Goes on from a save's bytes.
FarpointResult farpoint_load(const uint8_t *bytes, size_t count, FarpointSession **session);

// Frees a session, and all that it has lent. Null does nothing.
void farpoint_close(FarpointSession *session);

// Carries out a line of the console, such as `throttle ship 0.5`. Unless `reply` is null, it is given
// JSON: `{text, data}`.
FarpointResult farpoint_execute(FarpointSession *session, const char *line, const char **reply);

// Carries out a command that is given as JSON, such as `{"act": [{"name": "ship"}, {"throttle": 0.5}]}`.
// Unless `entity` is null, it is given the one that was made or acted on.
FarpointResult farpoint_command(FarpointSession *session, const char *json, FarpointId *entity);

// Runs some ticks as fast as it can. There are 64 in a second.
FarpointResult farpoint_step(FarpointSession *session, uint64_t ticks);

// Runs for a frame of `elapsed` seconds of wall time, by the verbs `warp` and `pause`. Unless `alpha` is
// null, it is given the share of a tick that is left over, from 0 to 1.
FarpointResult farpoint_frame(FarpointSession *session, double elapsed, double *alpha);

// Gives the ticks since the start.
FarpointResult farpoint_tick(FarpointSession *session, uint64_t *tick);

// Gives the hash of the whole world, as 32 hexadecimal digits. It is the same on every platform.
FarpointResult farpoint_hash(FarpointSession *session, const char **hash);

// Gives every craft, in id order. With an `origin`, which is a craft's name or id, all are measured from
// that one in its frame's axes, so single floats hold those that are near. With null, each is in its own
// frame.
FarpointResult farpoint_entities(FarpointSession *session,
                                 const char *origin,
                                 const FarpointEntity **entities,
                                 size_t *count);

// Gives every round in flight, in id order, measured from a craft as `farpoint_entities` does.
FarpointResult farpoint_projectiles(FarpointSession *session,
                                    const char *origin,
                                    const FarpointProjectile **projectiles,
                                    size_t *count);

// Gives the events since it was last called, oldest first. Up to 1,048,576 wait, and one verb adds at most
// 4,096.
FarpointResult farpoint_events(FarpointSession *session, const FarpointEvent **events, size_t *count);

// Gives the bytes of a save, which every host of Farpoint opens.
FarpointResult farpoint_save(FarpointSession *session, const uint8_t **bytes, size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* FARPOINT_H */
