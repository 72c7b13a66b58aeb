// Asks the list API for this page as JSONP, then draws the articles and the pager.
(() => {
  const LAST_PAGE = 50;
  const VISIBLE_SUMMARY = 100;

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  function row({ title, summary, showTime, uniqueUrl }, index) {
    const visible = summary.length > VISIBLE_SUMMARY ? `${summary.slice(0, VISIBLE_SUMMARY)}...` : summary;
    const time = showTime.replace(/(\d+)-(\d+)-(\d+) (\d+:\d+).*/, "$1年$2月$3日 $4");
    const text = element(
      "div",
      { className: "text text-no-img" },
      element("p", { className: "title" }, element("a", { href: uniqueUrl }, title)),
      element("p", { className: "info", title: summary }, visible),
      element("p", { className: "time" }, time),
    );
    return element("li", { id: `newsTr${index}` }, text);
  }

  function pager(last) {
    const address = (number) => `${__EnCode}${number > 1 ? `_${number}` : ""}.html`;
    const step = (number, className, label) =>
      number >= 1 && number <= last
        ? element("a", { className, href: address(number) }, label)
        : element("a", { className: `${className} unclick` }, label);
    const numbers = [];
    for (let number = 1; number <= last; number++) {
      const distance = Math.abs(number - __PageIndex);
      if (distance === 0) numbers.push(element("a", { className: "on" }, number));
      else if (distance < 4 || number === 1 || number === last) numbers.push(element("a", { href: address(number) }, number));
      else if (distance === 4) numbers.push(element("span", {}, "..."));
    }
    return [step(__PageIndex - 1, "page-prev", "上一页"), ...numbers, step(__PageIndex + 1, "next", "下一页")];
  }

  const trace = Date.now();
  const callback = `jQuery1830_${trace}`;
  window[callback] = ({ data }) => {
    const last = Math.min(LAST_PAGE, Math.ceil(data.totle_hits / __PageSize));
    document.getElementById("newsListContent").replaceChildren(...data.list.map(row));
    document.getElementById("pagerNoDiv").replaceChildren(...pager(last));
  };

  const query = new URLSearchParams({
    client: "web",
    biz: "web_news_col",
    column: __ColumnId,
    order: 1,
    page_index: __PageIndex,
    page_size: __PageSize,
    req_trace: trace,
    callback,
  });
  const api = document.currentScript.dataset.api;
  document.head.append(element("script", { src: `${api}/comm/web/getNewsByColumns?${query}` }));
})();
