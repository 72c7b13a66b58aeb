// The document as the parser will see it: one tree, with open shadow roots written in place.

class Mistake extends Error {}

let hasShadow = false;
let flat; // the flattened copy, until something changes
let mutated = true;
const originals = new WeakMap();
const markups = new WeakMap();

function forget(records) {
  if (!records.length) return;
  mutated = true;
  flat = undefined;
  for (const { target } of records) for (let node = target; node; node = node.parentNode) markups.delete(node);
  wake();
}

const mutations = new MutationObserver(forget);
const observe = root => mutations.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });

function adoptShadow(root) {
  hasShadow = mutated = true;
  flat = undefined;
  observe(root);
}

wrap(Element.prototype, 'attachShadow', attach => function (options) {
  const root = attach.call(this, options);
  if (options.mode === 'open') adoptShadow(root);
  return root;
});

// Begins once the parser is done, which spares a record for each node. Markup can declare shadow roots too.
function startObserving() {
  observe(document);
  const scan = root => {
    for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) { adoptShadow(shadowRoot); scan(shadowRoot); }
  };
  scan(document);
  mutated = true;
}

function flatten(node, inert) {
  const copy = inert.importNode(node, false);
  originals.set(copy, node);
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  for (const child of assigned.length ? assigned : (node.shadowRoot ?? node).childNodes) copy.append(flatten(child, inert));
  return copy;
}

function view() {
  forget(mutations.takeRecords());
  if (!hasShadow) return document;
  if (!flat) {
    flat = document.implementation.createHTMLDocument();
    flat.documentElement.replaceWith(flatten(document.documentElement, flat));
  }
  return flat;
}

const original = node => originals.get(node) ?? node;
const parentOf = element => element.assignedSlot ?? element.parentElement ?? element.getRootNode().host;

function select(selector) {
  const root = view();
  try {
    if (!/^\(*\.?\//.test(selector)) return [...root.querySelectorAll(selector)];
    const found = root.evaluate(selector, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: found.snapshotLength }, (_, at) => found.snapshotItem(at));
  } catch {
    throw new Mistake(`the browser does not understand the selector ${selector}`);
  }
}

const elements = selector => select(selector).map(original);

const PLACEHOLDER = /class="[^"]*(skeleton|shimmer)|aria-busy="true"|>\s*(正在加载|加载中|载入中|loading)[.…\s]*</i;

// An item's markup, and its content: the same without the attributes that only change its looks.
function describe(item) {
  if (!markups.has(item)) {
    const html = item.outerHTML ?? item.textContent;
    const content = html.replace(/ (class|style)="[^"]*"/g, '');
    markups.set(item, { element: original(item), html, content, isPlaceholder: PLACEHOLDER.test(html) });
  }
  return markups.get(item);
}

function isAnotherRecord(one, other) {
  if (one.content === other.content) return false;
  const pieces = one.content.split('<'), others = other.content.split('<');
  const differing = pieces.filter((piece, at) => piece !== others[at]);
  return differing.length > 1 || !pieces.some((piece, at) => piece === others[at] && />\s*\S/.test(piece));
}
