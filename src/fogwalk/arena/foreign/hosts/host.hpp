// A C++ host's private line to fogwalk. Its orders are described in courses.py.
#pragma once
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <fcntl.h>
#include <iostream>
#include <new>
#include <unistd.h>
#ifdef __GLIBC__
#include <execinfo.h>
extern char __executable_start;
#endif

namespace fogwalk {

static FILE *orders;
static int answers;

static void say(const char *text) { (void)!write(answers, text, strlen(text)); }

// Reports a fault and ends. The addresses on the stack let fogwalk name the agent's own line.
static void fail(const char *name, const char *cause) {
    char line[2000];
    int length = snprintf(line, sizeof line, "!%s\t%.300s", name, cause);
    for (char *c = line; *c; c++)
        if (*c == '\n') *c = ' ';
#ifdef __GLIBC__
    void *stack[48];
    length += sprintf(line + length, "\tstack:");
#ifdef __PIE__
    char *base = &__executable_start;
#else
    char *base = nullptr;
#endif
    for (int i = 0, depth = backtrace(stack, 48); i < depth; i++)
        length += sprintf(line + length, " 0x%lx", (unsigned long)((char *)stack[i] - base - 1));
#endif
    strcpy(line + length, "\n");
    say(line);
    _exit(1);
}

static void on_signal(int number) {
    const char *cause = number == SIGSEGV ? "segmentation fault" : number == SIGFPE ? "division by zero" : "aborted";
    fail("crashed", cause);
}

static void on_uncaught_exception() {
    try {
        if (std::current_exception()) throw;
    } catch (const std::bad_alloc &) {
        fail("out of memory", "std::bad_alloc");
    } catch (const std::exception &error) {
        fail("crashed", error.what());
    } catch (...) {
    }
    fail("crashed", "an exception was not caught");
}

static void on_input() { fail("waited for the keyboard", "it asked for input"); }

// Made before any of the agent's globals, which may already print.
static struct Channel : std::streambuf {
    std::ios_base::Init streams;

    Channel() {
        orders = fdopen(dup(0), "r");
        answers = dup(1);
        dup2(2, 1);
        setvbuf(stdout, nullptr, _IOLBF, 4096);
        std::cin.rdbuf(this);
        std::set_terminate(on_uncaught_exception);
        for (int number : {SIGSEGV, SIGFPE, SIGABRT, SIGILL}) signal(number, on_signal);
#ifdef _WIN32
        dup2(open("NUL", O_RDONLY), 0);
#else
        dup2(open("/dev/null", O_RDONLY), 0);
#endif
#ifdef __GLIBC__
        stdin = fopencookie(nullptr, "r", {[](void *, char *, size_t) -> ssize_t { return on_input(), 0; }});
        void *first[1];
        backtrace(first, 1);          // loads what it needs, while there is still memory
        static char spare[1 << 16];  // a stack for the handler, should the real one overflow
        stack_t stack = {spare, 0, sizeof spare};
        sigaltstack(&stack, nullptr);
        struct sigaction action = {};
        action.sa_handler = on_signal;
        action.sa_flags = SA_ONSTACK;
        sigaction(SIGSEGV, &action, nullptr);
#endif
    }

    int underflow() override { return on_input(), EOF; }
} channel __attribute__((init_priority(200)));

// Calls obey(order, number) for each order, until fogwalk has no more.
template <class Obey> int serve(const char *seed, Obey obey) {
    srand(atoi(seed));
    say("ready\n");
    for (char line[64]; fgets(line, sizeof line, orders);) {
        obey(line[0], atoi(line + 1));
        if (feof(stdin)) on_input();
        if (line[0] == 's') say("ready\n");
    }
    _exit(0);
}

}  // namespace fogwalk
