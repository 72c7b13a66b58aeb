// Tracks what the page loads. A request that fails is held back from the page until the engine has decided
// whether to send it again, so a page never skips a batch or takes a failure for the end of its list.

let onFailure; // set by the first command
const commanded = Promise.withResolvers();

const siteOf = address => new URL(address).hostname.split('.').slice(-2).join('.');
const isOwn = address => siteOf(address) === siteOf(document.baseURI);

function beginRequest(address) {
  const url = new URL(address, document.baseURI);
  const name = `request ${url.host}${url.pathname.replace(/\d+/g, '0')}?${[...new Set(url.searchParams.keys())].sort()}`;
  return begin('request', name, { url: url.href, attempt: 0 });
}

async function shouldRetry(task, status, retryAfter) {
  if (status && status < 400) return false;
  task.held = true;
  await commanded.promise;
  const retry = await onFailure(task, status, retryAfter ?? null);
  Object.assign(task, { held: false, since: now() });
  return retry;
}

wrap(window, 'fetch', send => async (input, options) => {
  const request = new Request(input, options), task = beginRequest(request.url);
  let streaming = false;
  try {
    for (;;) {
      let response, failure;
      try {
        response = await send(request.clone());
        const body = response.clone().body?.pipeTo(new WritableStream());
        streaming = /event-stream|ndjson/.test(response.headers.get('content-type'));
        if (streaming) {
          Promise.allSettled([body]).then(() => finish(task));
          return response;
        }
        await body; // so that a body which is cut short can be asked for again
      } catch (error) {
        if (request.signal.aborted) throw error;
        failure = error;
      }
      const status = failure ? 0 : response.status || 200; // an opaque reply hides its status
      if (await shouldRetry(task, status, response?.headers.get('retry-after'))) continue;
      if (failure) throw failure;
      return response;
    }
  } finally {
    if (!streaming) finish(task);
  }
});

wrap(window, 'XMLHttpRequest', Native => {
  const calls = new WeakMap(), { open, send, setRequestHeader } = Native.prototype;
  Object.assign(Native.prototype, {
    open(...opening) {
      pending.delete(calls.get(this)?.task);
      calls.set(this, { opening, headers: [] });
      return open.apply(this, opening);
    },
    setRequestHeader(...header) {
      calls.get(this)?.headers.push(header);
      return setRequestHeader.apply(this, header);
    },
    send(body) {
      const call = calls.get(this);
      if (call && call.opening[2] !== false) Object.assign(call, { body, task: beginRequest(call.opening[1]) });
      return send.call(this, body);
    },
    abort: (abort => function () {
      finish(calls.get(this)?.task);
      calls.delete(this);
      return abort.call(this);
    })(Native.prototype.abort),
  });

  // Listens before the page can, and so can keep the end of a failed request from it.
  async function screen(event) {
    const call = calls.get(this);
    if (!call?.task || !event.isTrusted || this.readyState !== Native.DONE) return;
    if (this.status && this.status < 400) return event.type === 'loadend' && finish(call.task);
    event.stopImmediatePropagation();
    (call.withheld ??= []).push(event.type);
    if (event.type !== 'loadend') return;
    const withheld = call.withheld.splice(0);
    const retryAfter = /^retry-after: (.*)$/m.exec(this.getAllResponseHeaders())?.[1];
    const retry = await shouldRetry(call.task, this.status, retryAfter);
    if (calls.get(this) !== call) return;
    if (retry) {
      open.apply(this, call.opening);
      for (const header of call.headers) setRequestHeader.apply(this, header);
      return send.call(this, call.body);
    }
    for (const type of withheld) this.dispatchEvent(new ProgressEvent(type));
    finish(call.task);
  }

  return new Proxy(Native, {
    construct(...made) {
      const request = Reflect.construct(...made);
      for (const type of ['readystatechange', 'load', 'error', 'timeout', 'loadend']) listen(request, type, screen, true);
      return request;
    },
  });
});

// Scripts that the page adds (JSONP, lazy bundles), and images that it listens to.
const madeScripts = new Set(), heardImages = new Set(), loading = new WeakMap();
const createElement = Document.prototype.createElement;
const statusOf = url => performance.getEntriesByName(url).at(-1)?.responseStatus;

wrap(Document.prototype, 'createElement', create => function (...values) {
  const element = create.apply(this, values);
  if (element instanceof HTMLScriptElement) {
    madeScripts.add(element);
    for (const type of ['load', 'error']) listen(element, type, screenScript, true);
  }
  return element;
});

async function screenScript(event) {
  if (!event.isTrusted) return;
  const task = loading.get(this) ?? beginRequest(this.src);
  madeScripts.delete(this);
  if (event.type === 'error') {
    event.stopImmediatePropagation();
    let outcome = 'error';
    while (outcome === 'error' && await shouldRetry(task, statusOf(this.src) >= 400 ? statusOf(this.src) : 0)) {
      const copy = Object.assign(createElement.call(document, 'script'), { src: this.src, type: this.type });
      document.head.append(copy);
      outcome = await new Promise(resolve => { copy.onload = copy.onerror = done => resolve(done.type); });
      copy.remove();
    }
    this.dispatchEvent(new Event(outcome));
  }
  finish(task);
}

const loadListeners = new Set();
let scrollIsHeard = false;
wrap(EventTarget.prototype, 'addEventListener', add => function (type, listener, options) {
  const target = this ?? window;
  if (type === 'load' && target === window) loadListeners.add(listener);
  if (type === 'load' && target instanceof HTMLImageElement) heardImages.add(target);
  scrollIsHeard ||= type === 'scroll';
  return add.call(target, type, listener, options);
});
wrap(EventTarget.prototype, 'removeEventListener', remove => function (type, listener, options) {
  if (type === 'load' && (this ?? window) === window) loadListeners.delete(listener);
  return remove.call(this ?? window, type, listener, options);
});
{
  const onload = Object.getOwnPropertyDescriptor(HTMLElement.prototype, 'onload');
  Object.defineProperty(HTMLImageElement.prototype, 'onload', {
    ...onload,
    set(handler) { heardImages.add(this); onload.set.call(this, handler); },
  });
}

// Nothing tells when such an element starts to load, so they are looked over whenever the page seems quiet.
let loadEvent;
function noticeLoads() {
  for (const script of madeScripts) {
    if (!script.isConnected) continue;
    madeScripts.delete(script);
    const runs = !script.noModule && /^(|module|.*(java|ecma)script.*)$/i.test(script.type);
    if (script.src && runs) loading.set(script, beginRequest(script.src));
  }
  for (const image of [...heardImages, ...document.querySelectorAll('img[onload]')]) {
    drew = true;
    if (image.complete) heardImages.delete(image);
    if (image.complete || image.loading === 'lazy' || pending.has(loading.get(image))) continue;
    const task = begin('image', 'image');
    loading.set(image, task);
    for (const type of ['load', 'error']) listen(image, type, () => finish(task), { once: true });
  }
  const awaitsLoad = loadListeners.size || window.onload || document.querySelector('script[async][src]');
  if (document.readyState !== 'complete' && awaitsLoad) loadEvent ??= begin('load', 'load');
}

listen(window, 'load', () => finish(loadEvent));

const brokenScripts = []; // of the page's own markup, which only a reload can fetch again
listen(window, 'error', ({ target }) => {
  if (!(target instanceof HTMLScriptElement) || madeScripts.has(target) || loading.has(target)) return;
  const status = statusOf(target.src) >= 400 ? statusOf(target.src) : 0;
  if (status !== 404) brokenScripts.push({ url: target.src, status });
}, true);
