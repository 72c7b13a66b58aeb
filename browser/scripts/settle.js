// A page has settled when nothing that it has pending can change the items. Everything is taken to be able to,
// until it has shown otherwise: a clock, a poll or a long poll is waited out once and is "background" from then on.

const LOOP_PATIENCE = 3000; // how long a loop may run, or a timer be set for, without touching the items
const LOAD_PATIENCE = 6000; // the same for a request that is not known to feed them
const EMPTY_PATIENCE = 10000; // the same for anything at all, while there are no items
const SLOW_TIMER = 1000;

const known = { background: new Set(), feeding: new Set() };
const learned = { background: [], feeding: [] };

function learn(kind, name) {
  if (known[kind].has(name)) return;
  known[kind].add(name);
  learned[kind].push(name);
}

const isBackground = task => known.background.has(task.name) || known.background.has(task.source);

// What has happened to the items since an action.
class Step {
  constructor(selector, { fromNothing }) {
    Object.assign(this, { selector, started: fromNothing ? 0 : now(), failures: [], edits: [], items: [], answered: new Set() });
    this.resetQuiet();
    mutated = true;
    if (!fromNothing) this.look();
    this.before = this.items;
    onFinish = task => {
      this.laps.set(task.name, { task, count: (this.laps.get(task.name)?.count ?? 0) + 1 });
      if (task.kind !== 'request') return;
      this.answered.add(task.name);
      if (!isBackground(task)) this.lastRequest = task;
    };
  }

  resetQuiet() {
    Object.assign(this, { quietSince: now(), laps: new Map(), lastRequest: undefined });
  }

  get changed() {
    const { items, before } = this;
    return items.length !== before.length || items.some((item, at) => item.content !== before[at].content);
  }

  // Whether other records have come. Items that differ in one value each may only hold a clock.
  get advanced() {
    const { items, before } = this;
    return items.length !== before.length || items.some((item, at) => isAnotherRecord(item, before[at]));
  }

  // A placeholder below the screen is waiting to be scrolled to, and one that stays at the end is a footer.
  get showsPlaceholders() {
    const hasFooter = this.items.length > 1 && this.before.at(-1)?.isPlaceholder;
    return (hasFooter ? this.items.slice(0, -1) : this.items).some(({ isPlaceholder, element }) => isPlaceholder && isInView(element));
  }

  get lacksItems() {
    return !this.items.length || (!known.background.has('placeholders') && this.showsPlaceholders);
  }

  // How long anything at all is worth waiting for. A placeholder among true rows may never go.
  get need() {
    if (!this.lacksItems) return 0;
    return this.items.every(item => item.isPlaceholder) ? EMPTY_PATIENCE : LOOP_PATIENCE;
  }

  look() {
    view();
    if (!mutated || pending.has(parsing)) return;
    const items = select(this.selector).map(describe);
    let progress = items.length !== this.items.length;
    items.forEach((item, at) => {
      // A value that changes over and over is live, like a clock, and would never settle.
      if (item.content !== this.items[at]?.content) progress = (this.edits[at] = (this.edits[at] ?? 0) + 1) <= 3 || progress;
    });
    this.items = items;
    mutated = false;
    if (!progress) return;
    if (this.lastRequest && items.length) learn('feeding', this.lastRequest.name);
    this.resetQuiet();
  }

  // Until when to wait for a task. `need` is how long anything at all is worth waiting for, if something is missing.
  patienceFor(task, need) {
    const { kind, name, delay } = task, laps = this.laps.get(name)?.count ?? 0, quiet = this.quietSince;
    if (task.held || kind === 'document') return Infinity;
    if (delay > (need ? EMPTY_PATIENCE : LOOP_PATIENCE)) return 0;
    const isNew = task.since >= this.started, feeds = known.feeding.has(name);
    if (kind === 'request' && isNew && !laps) {
      // One that follows its own answer unprompted is the next batch, or else a long poll.
      if (feeds && !need && this.answered.has(name) && !isBackground(task)) return task.since + EMPTY_PATIENCE;
      const mayBeTheBatch = (need && !known.feeding.size) || (!this.advanced && this.items.length && isOwn(task.url));
      if (isBackground(task) ? need && feeds : feeds || mayBeTheBatch) return Infinity;
    }
    if (isBackground(task)) return need && quiet + need;
    if (kind === 'interval') return quiet + Math.max(need, LOOP_PATIENCE);
    if (laps >= (kind === 'timer' ? 1 : 2)) return quiet + Math.max(need, LOOP_PATIENCE);
    if (kind === 'timer') return isNew || delay <= LOOP_PATIENCE ? Math.max(quiet + EMPTY_PATIENCE, task.since + delay) + 100 : 0;
    return (laps ? quiet : Math.max(task.since, quiet)) + Math.max(need, LOAD_PATIENCE);
  }

  // A slow interval is asked to tick now, as often as it would within the patience, rather than waited for.
  hurry(task) {
    if ((this.laps.get(task.name)?.count ?? 0) * task.delay >= LOOP_PATIENCE) return learn('background', task.name);
    try { task.tick(); } catch (error) { reportError(error); }
  }

  learnFromQuiet(outwaited) {
    for (const task of outwaited) learn('background', task.name);
    const delays = new Map();
    for (const { task, count } of this.laps.values()) {
      if ((task.kind === 'timer' && task.delay > SLOW_TIMER) || (outwaited.length && count >= 2)) learn('background', task.name);
      if (task.source) delays.set(task.source, (delays.get(task.source) ?? 0) + 1);
    }
    // A loop that varies its delay has a new name on each lap.
    for (const [source, count] of delays) if (count >= 3 && outwaited.length) learn('background', source);
    if (outwaited.length && this.showsPlaceholders) learn('background', 'placeholders');
  }

  async settle(need = () => this.need) {
    for (let calm = 0; calm < 2; ) {
      await nextTask();
      noticeLoads();
      this.look();
      const needed = need(), time = now();
      const patience = [...pending].map(task => ({ task, until: this.patienceFor(task, needed) }));
      const waiting = patience.filter(({ until }) => until > time);
      const isSlowInterval = ({ task }) => task.kind === 'interval' && task.delay >= SLOW_TIMER && !isBackground(task);
      calm = waiting.length ? 0 : calm + 1;
      if (calm === 2) {
        this.learnFromQuiet(patience.filter(({ until }) => until).map(({ task }) => task));
      } else if (!needed && waiting.length && waiting.every(isSlowInterval)) {
        this.hurry(waiting[0].task);
      } else if (waiting.length) {
        await nextEvent(Math.min(250, ...waiting.map(({ until }) => until - time)));
      }
    }
  }
}

function nextEvent(within) {
  return new Promise(resolve => {
    const timer = later(resolve, within);
    wake = () => { cancelLater(timer); resolve(); };
  });
}
