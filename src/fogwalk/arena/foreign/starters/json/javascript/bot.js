// A first fogwalk bot. In a cave it walks east until it senses something, then goes home.
// It reads one JSON message to a line, and answers each percept with an action.

class Bot {
  // A new one is made for each game; the briefing has the rules, the actions, the size and the start.
  constructor(briefing) {
    this.actions = briefing.actions;
    this.dice = (briefing.seed % 2147483646) + 1;
    this.walked = 0;
    this.plan = [];
  }

  act(percept) {
    // Not a cave: wander, but never give up, which is the last action.
    if (!this.actions.includes("climb")) return this.actions[this.roll(this.actions.length - 1)];

    if (!this.plan.length && (percept.glitter || percept.breeze || percept.stench || percept.bump)) {
      if (percept.glitter) this.plan.push("grab");
      if (this.walked) this.plan.push("left", "left", ...Array(this.walked).fill("forward"));
      this.plan.push("climb");
    }
    if (this.plan.length) return this.plan.shift();
    this.walked++;
    return "forward";
  }

  // From 0 to sides - 1. Unlike Math.random, it falls the same way when a game is played again.
  roll(sides) {
    this.dice = (this.dice * 48271) % 2147483647;
    return this.dice % sides;
  }
}

import("node:readline").then(async ({ createInterface }) => {
  let bot;
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.type === "start") bot = new Bot(message);
    if (message.type === "percept") console.log(JSON.stringify({ action: bot.act(message.percept) }));
  }
});
