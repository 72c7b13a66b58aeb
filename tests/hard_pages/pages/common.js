// What the pages share: ways to load a batch, a row's markup, and noise that never stops.

const query = new URLSearchParams(location.search);
const TOTAL = 300, SIZE = 50;
const $one = selector => document.querySelector(selector);
const sleep = delay => new Promise(resolve => setTimeout(resolve, delay));

let callbacks = 0;
const TRANSPORTS = {
  fetch: url => fetch(url).then(reply => reply.json()),
  xhr: url => new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: 'json', onerror: reject });
    request.onload = () => (request.status === 200 ? resolve(request.response) : reject());
    request.open('GET', url);
    request.send();
  }),
  jsonp: url => new Promise((resolve, reject) => {
    const name = `callback${++callbacks}`;
    window[name] = resolve;
    document.head.append(Object.assign(document.createElement('script'), { src: `${url}&callback=${name}`, onerror: reject }));
  }),
};

// As careless pages do, it takes a failure for an empty batch.
function load(start, size = SIZE) {
  const cursor = start && query.has('cursor') ? `&after=${start}` : '';
  return TRANSPORTS[query.get('via') ?? 'fetch'](`/rows?start=${start}&size=${size}${cursor}`).then(reply => reply.data, () => []);
}

let ticks = 0;
const cells = row => `<span class=id>${row.id}</span> <span class=title>${row.title}</span> <span class=score>${row.score}</span>`;
const markup = rows => rows.map(row => `<div class=row style="height: 40px">${cells(row)} <time>${ticks}</time></div>`).join('');
const append = rows => $one('#list').insertAdjacentHTML('beforeend', markup(rows));

const NOISES = {
  dialog() { alert('Welcome'); confirm('Stay?'); },
  clock() { setInterval(() => { document.title = new Date().toISOString(); }, 1000); },
  'row-clock'() {
    setInterval(() => {
      ticks++;
      for (const clock of document.querySelectorAll('time')) clock.textContent = ticks;
    }, 100);
  },
  async poll() { for (;;) { await fetch(`/picture?at=${Date.now()}`); await sleep(300); } },
  async 'long-poll'() { for (;;) await fetch('/hang'); },
  animation() { requestAnimationFrame(NOISES.animation); },
};
for (const name of query.get('noise')?.split(',') ?? []) NOISES[name]();
