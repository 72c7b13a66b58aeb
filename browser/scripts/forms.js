// Clicking and filling, with the events that a person's actions would cause.

const isShown = element => element.checkVisibility({ visibilityProperty: true });

function isDisabled(control) {
  const marked = element => element.matches(':disabled, [disabled], [aria-disabled="true"]')
    || /(^|[\s_-])(disabled?|unclick)(\s|$)/i.test(element.getAttribute('class') ?? '');
  const wrapper = control.parentElement?.childElementCount === 1 && control.parentElement; // as in <li class=disabled>
  return marked(control) || (wrapper && marked(wrapper)) || getComputedStyle(control).pointerEvents === 'none';
}

function press(element) {
  const options = { bubbles: true, cancelable: true, composed: true, view: window };
  for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
    element.dispatchEvent(new (type.startsWith('mouse') ? MouseEvent : PointerEvent)(type, options));
  }
}

const plain = text => (text ?? '').normalize('NFKC').replace(/[\s:*]/g, '').toLowerCase();

function labelText(label) {
  const copy = label.cloneNode(true);
  for (const inner of copy.querySelectorAll?.('select, textarea') ?? []) inner.remove();
  return copy.textContent;
}

function textBefore(field) {
  for (let node = field; node && node !== field.form && node !== document.body; node = node.parentNode) {
    for (let before = node.previousSibling; before; before = before.previousSibling) {
      if (before.matches?.('input, select, textarea') || before.querySelector?.('input, select, textarea')) return '';
      if (plain(before.textContent)) return before.textContent;
    }
  }
  return '';
}

// The ways to name a field, the surest first.
const FIELD_NAMES = [
  field => [...field.labels ?? []].map(labelText),
  field => ['name', 'placeholder', 'aria-label', 'id'].map(name => field.getAttribute(name)),
  field => [field.closest('fieldset')?.querySelector('legend')?.textContent, textBefore(field)],
];
const formFields = () => elements('input:not([type=hidden], [type=submit], [type=button]), select, textarea');

function findField(name) {
  for (const names of FIELD_NAMES) {
    const fields = formFields().filter(field => names(field).some(text => text && plain(text) === plain(name)));
    if (fields.length) return fields.find(isShown) ?? fields[0];
  }
  return undefined;
}

function choose(choices, textsOf, value, name) {
  const choice = choices.find(one => plain(textsOf(one)) === plain(value)) ?? choices.find(one => one.value === value);
  if (choice) return choice;
  throw new Mistake(`the field ${name} has no choice ${value}; it has ${choices.map(one => textsOf(one).trim()).join(', ')}`);
}

function setField(name, value) {
  const field = findField(name);
  if (!field) {
    const names = formFields().map(one => FIELD_NAMES.flatMap(of => of(one)).find(plain)?.trim()).filter(Boolean);
    throw new Mistake(`the page has no form field called ${name}; it has ${[...new Set(names)].join(', ') || 'none'}`);
  }
  const isYes = /^(true|yes|on|1|是)$/i.test(value), isNo = /^(false|no|off|0|否|)$/i.test(value);
  if (field.type === 'checkbox' && (isYes || isNo)) {
    if (field.checked !== isYes) press(field);
  } else if (field.type === 'radio' || field.type === 'checkbox') {
    const group = formFields().filter(one => one.name === field.name && one.form === field.form);
    const choice = choose(group, one => one.labels[0]?.textContent ?? one.nextSibling?.textContent ?? '', value, name);
    if (!choice.checked) press(choice);
  } else {
    if (field instanceof HTMLSelectElement) value = choose([...field.options], one => one.text, value, name).value;
    field.focus();
    // Through the prototype, because React ignores a change that it saw being assigned.
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), 'value').set.call(field, value);
    for (const type of ['input', 'keyup', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  }
  return field;
}

function findSubmit(field) {
  const own = [...field.form?.elements ?? []].find(one => one.type === 'submit' && isShown(one) && one.hasAttribute('type'));
  const says = button => /^(搜索|搜|查询|查找|检索|筛选|提交|确定|search|go|find|filter|submit|apply)$/.test(plain(button.textContent || button.value));
  for (let around = field; around && !own; around = parentOf(around)) {
    const button = [...around.querySelectorAll('button, input[type=button], a, [role=button]')].find(one => says(one) && isShown(one));
    if (button) return button;
    if (around === field.form) return [...around.elements].find(one => one.type === 'submit');
  }
  return own;
}

function submitForm(field, selector) {
  const button = selector ? elements(selector)[0] : findSubmit(field);
  if (selector && !button) throw new Mistake(`the page has no button ${selector}`);
  field.form?.removeAttribute('target');
  if (button) return press(button);
  const enter = { key: 'Enter', code: 'Enter', keyCode: 13, which: 13, bubbles: true, cancelable: true, composed: true };
  const unhandled = ['keydown', 'keypress', 'keyup'].map(type => field.dispatchEvent(new KeyboardEvent(type, enter)));
  return unhandled.every(Boolean) && field.form?.requestSubmit();
}
