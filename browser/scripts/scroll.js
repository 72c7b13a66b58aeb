// Scrolls a screen at a time, so that a list which recycles its rows or fills them on sight misses none.

const NUDGES = 4;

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
const afterFrame = () => nextFrame().then(nextTask); // scroll events and observers have been delivered

async function scrollOn(step, boxSelector) {
  const lastItem = () => elements(step.selector).at(-1);
  const box = boxSelector ? elements(boxSelector)[0] : scrollingBox(lastItem());
  if (!box) throw new Mistake(`the page has no ${boxSelector} to scroll`);
  const isNewBatch = () => step.changed || step.failures.length;

  for (let nudges = 0; ; ) {
    while (moveBy(box, screenOf(box) * 0.9)) {
      step.moved ||= !nudges;
      await afterFrame();
      step.look();
      // Rows that are drawn already need no waiting, unless their coming into view has started something.
      const isPastItems = !(lastItem()?.getBoundingClientRect().bottom > bottomOf(box));
      const hasStarted = [...pending].some(task => task.since >= step.started && task.kind === 'request');
      if (isPastItems || hasStarted || step.changed || step.lacksItems) await step.settle();
      if (step.changed) return {};
    }
    await step.settle(() => (step.lacksItems ? EMPTY_PATIENCE : !step.changed && nudges === NUDGES ? LOOP_PATIENCE : 0));
    if (isNewBatch()) return step.changed ? {} : { end: 'a request failed' };
    if (nudges++ === NUDGES) return { end: 'scrolling brought nothing more' };
    // A throttled listener may have dropped the last event, and an observer reports only a change.
    if (nudges > 1 && (scrollIsHeard || window.onscroll || box.onscroll)) await new Promise(resolve => later(resolve, 250));
    await nudge(box, lastItem());
  }
}

async function nudge(box, lastItem) {
  if (moveBy(box, -screenOf(box) / 2)) return afterFrame();
  lastItem?.scrollIntoView({ behavior: 'instant' });
  (box === document.scrollingElement ? document : box).dispatchEvent(new Event('scroll', { bubbles: true }));
  return afterFrame();
}
