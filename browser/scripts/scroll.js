// Scrolls a screen at a time, so that a list which recycles its rows or fills them on sight misses none.

const THROTTLE_PATIENCE = 1200; // how long a scroll listener may drop events for
const GAP = /<(span|div|td|p|a|b)\b[^>]*>(&nbsp;|[\s.…–—-])*<\/\1>/; // a cell with no value

function scrollingBox(item) {
  const scrolls = box => box.scrollHeight > box.clientHeight + 1 && /auto|scroll|overlay/.test(getComputedStyle(box).overflowY);
  for (let box = item && parentOf(item); box && box !== document.documentElement; box = parentOf(box)) {
    const passesToWindow = box === document.body && getComputedStyle(document.documentElement).overflowY === 'visible';
    if (!passesToWindow && scrolls(box)) return box;
  }
  return document.scrollingElement;
}

function moveBy(box, distance) {
  const before = box.scrollTop;
  box.scrollBy({ top: distance, behavior: 'instant' });
  return Math.abs(box.scrollTop - before) >= 1;
}

const screenOf = box => (box === document.scrollingElement ? innerHeight : box.clientHeight);
const bottomOf = box => (box === document.scrollingElement ? innerHeight : box.getBoundingClientRect().bottom);
const isInView = element => !(element.getBoundingClientRect?.().top > innerHeight);
const afterFrame = () => nextFrame().then(nextTask); // scroll events and observers have been delivered

// Rows that are drawn already need no waiting, unless their coming into view has started something.
function canPassOver(step, box) {
  step.look();
  const hasMoreBelow = step.items.at(-1)?.element.getBoundingClientRect().bottom > bottomOf(box);
  const hasAsked = [...pending].some(task => task.kind === 'request' && task.since >= step.started && !isBackground(task));
  const hasGaps = () => step.items.some(item => isInView(item.element) && (item.isPlaceholder || GAP.test(item.html)));
  return hasMoreBelow && !hasAsked && !step.advanced && !sightIsWatched && !hasGaps();
}

async function scrollOn(step, boxSelector) {
  const lastItem = () => elements(step.selector).at(-1);
  const box = boxSelector ? elements(boxSelector)[0] : scrollingBox(lastItem());
  if (!box) throw new Mistake(`the page has no ${boxSelector} to scroll`);
  let deepest = box.scrollTop, stuckSince = now();

  for (let nudges = 0; ; nudges++) {
    while (moveBy(box, screenOf(box) * 0.9)) {
      const isFurther = box.scrollTop >= deepest + 1;
      await afterFrame();
      if (!isFurther) continue;
      [step.moved, deepest, stuckSince] = [true, box.scrollTop, now()];
      if (!canPassOver(step, box)) await step.settle();
      if (step.changed) return {};
    }
    // An observer reports only a change, and a throttled listener may have dropped the last event.
    const isHeard = scrollIsHeard || window.onscroll || box.onscroll;
    const isLastTry = nudges > 1 && !(isHeard && now() - stuckSince < THROTTLE_PATIENCE);
    await step.settle(() => (step.advanced ? step.need : isLastTry ? step.need || LOOP_PATIENCE : 0));
    if (step.advanced) return {};
    if (step.failures.length) return { end: 'a request failed' };
    if (isLastTry) return { end: 'scrolling brought nothing more' };
    if (nudges && isHeard) await new Promise(resolve => later(resolve, 100));
    await nudge(box, nudges ? 2 : screenOf(box) / 2, lastItem());
  }
}

function nudge(box, distance, lastItem) {
  if (moveBy(box, -distance)) return afterFrame();
  lastItem?.scrollIntoView({ behavior: 'instant' });
  (box === document.scrollingElement ? document : box).dispatchEvent(new Event('scroll', { bubbles: true }));
  return afterFrame();
}
