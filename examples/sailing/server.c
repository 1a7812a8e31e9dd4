/* A sailing game's server: it steps one boat at 60 Hz on oceand's forces and wind, and serves the
 * page that steers it. docs/clients.md says how to build and run it. */
#include "../game_server/boat.h"

#include <fcntl.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <threads.h>

#define TICK (1.0 / 60)
#define DEGREE (3.14159265358979 / 180)

enum { SAIL_AREA = 90 /* m^2 */, MARK_REACH = 10 /* m */, MARK_GAP = 70 /* m */ };

typedef struct {
    OceandOptions options;
    OceandClient *ocean;
    double t, rudder; /* the rudder is from -1, to port, to 1 */
    OceandBody boat;  /* its bow is +x */
    Vector wind, mark;
    int score;
} Game;

/* A sail that trims itself, and stalls within 30 degrees of the wind's eye. */
static OceandForces with_rig(const Game *game, OceandForces forces)
{
    const Vector bow = rotated(game->boat.rotation, (Vector){.x = 1});
    const Vector beam = rotated(game->boat.rotation, (Vector){.z = 1});
    const Vector air = moved(game->wind, game->boat.velocity, -1);
    const double speed = sqrt(dot(air, air)), push = 0.6 * SAIL_AREA * fmin(speed, 10);
    const double drive = fmax(fmin(0.87 * speed + dot(air, bow), speed), 0.1 * speed);
    const Vector sideways = scaled(beam, 0.4 * push * dot(air, beam));
    forces.force = moved(moved(forces.force, bow, push * drive), sideways, 1);
    forces.torque = moved(forces.torque, cross((Vector){.y = 3}, sideways), 1);
    forces.torque.y -= game->rudder * 5000 * (1 + fabs(dot(game->boat.velocity, bow)));
    return forces;
}

static void read_wind(Game *game)
{
    OceandWater *water = oceand_water(game->ocean, game->t);
    if (water) {
        const OceandWaterInfo *sea = oceand_water_info(water);
        const double from = sea->wind_from * DEGREE;
        game->wind = scaled((Vector){-sin(from), 0, cos(from)}, sea->wind_speed);
    }
    oceand_water_free(water);
}

static void round_mark(Game *game)
{
    const Vector gap = moved(game->mark, game->boat.position, -1);
    if (hypot(gap.x, gap.z) < MARK_REACH) {
        game->score++;
        game->mark =
            moved(game->mark, (Vector){cos(2 * game->score), 0, sin(2 * game->score)}, MARK_GAP);
    }
}

/* One boat can afford to wait for its forces. examples/game_server shows how not to. */
static void step(Game *game)
{
    OceandRequest *request = oceand_buoyancy(game->ocean, game->t, &game->boat, 1);
    const OceandForces *water =
        oceand_wait(request, 1) == OCEAND_OK ? oceand_forces(request, 0) : NULL;
    if (water && !water->error) {
        read_wind(game);
        const OceandForces all = with_rig(game, *water);
        boat_step(&game->boat, &all, TICK);
        round_mark(game);
    }
    oceand_request_free(request);
    game->t = fmax(game->t + TICK, oceand_now(game->ocean) - 1);
}

static struct MHD_Response *steer(Game *game, const char *rudder)
{
    game->rudder = rudder ? fmax(fmin(strtod(rudder, NULL), 1), -1) : game->rudder;
    const Vector p = game->boat.position, v = game->boat.velocity;
    const Rotation q = game->boat.rotation;
    char text[1024];
    snprintf(text, sizeof text,
             "{\"url\": \"%.200s\", \"sea\": \"%.64s\", \"t\": %.6f, \"position\": [%g, %g, %g],"
             "\"rotation\": [%g, %g, %g, %g], \"speed\": %g, \"mark\": [%g, %g], \"score\": %d}",
             game->options.url, game->options.sea, game->t, p.x, p.y, p.z, q.x, q.y, q.z, q.w,
             hypot(v.x, v.z), game->mark.x, game->mark.z, game->score);
    return MHD_create_response_from_buffer(strlen(text), text, MHD_RESPMEM_MUST_COPY);
}

/* Pages and scripts under the current folder, and nothing else. */
static struct MHD_Response *open_file(const char *path)
{
    const char *type = strrchr(path, '.');
    const bool script = type && strcmp(type, ".js") == 0;
    struct stat file;
    if (*path == '/' || strstr(path, "..") || !(script || strcmp(path, "index.html") == 0) ||
        stat(path, &file) != 0)
        return NULL;
    struct MHD_Response *reply =
        MHD_create_response_from_fd((size_t)file.st_size, open(path, O_RDONLY));
    if (reply)
        MHD_add_response_header(reply, "Content-Type", script ? "text/javascript" : "text/html");
    return reply;
}

static enum MHD_Result answer(void *game, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *data,
                              size_t *size, void **context)
{
    (void)method, (void)version, (void)data;
    *size = 0;
    if (!*context) { /* a reply to the first call would close the connection */
        *context = game;
        return MHD_YES;
    }
    struct MHD_Response *reply =
        strcmp(path, "/boat") == 0
            ? steer(game, MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, "rudder"))
            : open_file(strlen(path) > 1 ? path + 1 : "index.html");
    const unsigned status = reply ? MHD_HTTP_OK : MHD_HTTP_NOT_FOUND;
    reply = reply ? reply : MHD_create_response_from_buffer(0, NULL, MHD_RESPMEM_PERSISTENT);
    const enum MHD_Result queued = MHD_queue_response(connection, status, reply);
    MHD_destroy_response(reply);
    return queued;
}

/* Usage: sailing [PORT [URL [SEA]]] */
int main(int argc, char **argv)
{
    Game game = {.options = {.url = argc > 2 ? argv[2] : "http://localhost:8080",
                             .sea = argc > 3 ? argv[3] : "default",
                             .stream = OCEAND_STREAM_LOW},
                 .mark = {MARK_GAP, 0, 0}};
    OceandError error;
    game.ocean = oceand_open(&game.options, &error);
    if (!game.ocean || oceand_wait_ready(game.ocean, 10, &error) != OCEAND_OK) {
        fprintf(stderr, "oceand: %s\n", error.message);
        return EXIT_FAILURE;
    }
    game.t = oceand_now(game.ocean);
    OceandWater *water = oceand_water(game.ocean, game.t);
    game.boat = boat_launch(0, oceand_height(water, 0, 0), 0);
    oceand_water_free(water);
    /* The keel: the hull slips easily along its length, and hardly at all sideways. */
    game.boat.linear_drag = &(Vector){0.02, 1.5, 2};
    game.boat.quadratic_drag = &(Vector){0.12, 1, 2};

    const uint16_t port = argc > 1 ? (uint16_t)strtoul(argv[1], NULL, 10) : 8000;
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *site = MHD_start_daemon(MHD_USE_ERROR_LOG, port, NULL, NULL, answer, &game,
                                               MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_END);
    if (!site)
        return EXIT_FAILURE;
    printf("sail at http://127.0.0.1:%u\n",
           MHD_get_daemon_info(site, MHD_DAEMON_INFO_BIND_PORT)->port);
    fflush(stdout);
    for (;;) {
        step(&game);
        MHD_run(site);
        const double spare = fmin(game.t - oceand_now(game.ocean), 0.5);
        if (spare > 0)
            thrd_sleep(&(struct timespec){.tv_nsec = (long)(spare * 1e9)}, NULL);
    }
}
