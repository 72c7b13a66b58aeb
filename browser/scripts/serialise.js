// The document as text that parses back to the same tree.

// A script can put an element where the HTML parser would not leave it. Props around it keep it there.
const BLOCKS = 'address, article, aside, blockquote, dd, details, div, dl, dt, figure, footer, form, h1, h2, h3, h4, h5, h6, '
  + 'header, hr, li, main, nav, ol, p, pre, section, table, ul';
const PROPS = Object.entries({
  [`p :is(${BLOCKS}), a a, button button`]: ['object'],
  'table > tr': ['tbody'],
  ':not(table, thead, tbody, tfoot) > tr': ['table', 'tbody'],
  ':not(tr) > td, :not(tr) > th': ['table', 'tbody', 'tr'],
  'table > :not(caption, colgroup, col, thead, tbody, tfoot, tr, script, style, template, form, input)': ['caption'],
  ':is(thead, tbody, tfoot) > :not(tr, script, style, template, form, input)': ['tr', 'td'],
  'tr > :not(td, th, script, style, template, form, input)': ['td'],
});

// Items that were returned before are left out, or a long scroll would cost the square of its length.
const delivered = new WeakMap();
const POSITIONAL = /:(nth|first|last|only|has)|[+~]|\[\s*\d|position\(|last\(|sibling/;

function serialise(selector, onlyNew) {
  const skipped = new Set(), holders = new Set(), props = new Map();
  const markHolders = inner => {
    for (let node = inner.parentElement; node && !holders.has(node); node = node.parentElement) holders.add(node);
  };
  for (const [misplaced, tags] of PROPS) {
    for (const element of select(misplaced)) {
      props.set(element, tags);
      markHolders(element);
    }
  }
  for (const item of onlyNew && !POSITIONAL.test(selector) ? select(selector) : []) {
    if (delivered.get(original(item)) !== describe(item).html) continue;
    skipped.add(item);
    markHolders(item);
  }
  const write = node => {
    if (skipped.has(node) || node.nodeType === Node.COMMENT_NODE) return '';
    if (node.nodeType !== Node.ELEMENT_NODE) return node.data.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    const html = holders.has(node) ? writeHolder(node) : node.outerHTML;
    return (props.get(node) ?? []).reduceRight((inner, tag) => `<${tag} shisui-prop>${inner}</${tag}>`, html);
  };
  const writeHolder = node => {
    const attributes = [...node.attributes].map(
      ({ name, value }) => ` ${name}="${value.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`);
    return `<${node.localName}${attributes.join('')}>${[...node.childNodes].map(write).join('')}</${node.localName}>`;
  };
  const root = view().documentElement;
  return (document.compatMode === 'CSS1Compat' ? '<!doctype html>' : '') + (root ? write(root).toWellFormed() : '');
}
