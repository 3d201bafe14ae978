// shoal_top under Verilator, with a monitor on its VGA pins. It stands where the board's bridge
// does, and knows no register: src/fpga/simulator builds it and sends it commands.
//
// An order is three 32-bit words on standard input: its kind, an address and a count. Time passes
// only while an order is carried out. A fault goes to standard error, and ends the program.
#include <cstdio>
#include <cstdlib>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <sys/resource.h>
#endif

#include "Vshoal_top.h"
#include "monitor.h"

namespace {

enum Kind : uint32_t { READ, WRITE, WAIT, CAPTURE };
using Words = std::vector<uint32_t>;

// Nothing that works takes longer than this: three frames.
constexpr int PATIENCE = 3 * 800 * 525 * 2;

[[noreturn]] void fail(const std::string& cause) {
    std::fputs(cause.c_str(), stderr);
    std::exit(1);
}

Words take(size_t count) {
    Words words(count);
    if (std::fread(words.data(), 4, count, stdin) != count) std::exit(0);
    return words;
}

void give(const Words& words) {
    std::fwrite(words.data(), 4, words.size(), stdout);
    std::fflush(stdout);
}

class Board {
public:
    Board() {
        top.read = top.write = 0;
        // A codec that acknowledges everything.
        top.i2c_sdat = 0;
        top.rst = 1;
        step();
        top.rst = 0;
    }

    // Returns true when the monitor has just completed a frame.
    bool step() {
        top.clk = 0;
        top.eval();
        was_held = top.waitrequest;
        top.clk = 1;
        top.eval();
        const bool finished = monitor.watch(top);
        if (!monitor.fault().empty()) fail(monitor.fault());
        return finished;
    }

    uint32_t read(uint32_t address) {
        top.address = address;
        top.read = 1;
        step();
        top.read = 0;
        return top.readdata;
    }

    void write(uint32_t address, uint32_t value) {
        top.address = address;
        top.writedata = value;
        top.write = 1;
        for (int clocks = 0; step(), was_held; clocks++)
            if (clocks > PATIENCE) fail("a write was held for ever");
        top.write = 0;
    }

    const Words& next_frame() {
        for (int clocks = 0; !step(); clocks++)
            if (clocks > PATIENCE) fail("the monitor has no signal");
        return monitor.frame();
    }

private:
    Vshoal_top top;
    Monitor monitor;
    bool was_held = false;
};

}  // namespace

int main() {
#ifdef _WIN32
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
#else
    // Where cores are short, the sea's ticks come first.
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
#endif
    static Board board;
    for (;;) {
        const Words order = take(3);
        const uint32_t address = order[1], count = order[2];
        Words answer;
        switch (order[0]) {
        case READ:
            while (answer.size() < count) answer.push_back(board.read(address));
            break;
        case WRITE:
            for (const uint32_t value : take(count)) board.write(address, value);
            break;
        case WAIT:
            for (uint32_t clock = 0; clock < count; clock++) board.step();
            break;
        case CAPTURE:
            answer = board.next_frame();
            break;
        default:
            fail("an unknown order");
        }
        give(answer);
    }
}
