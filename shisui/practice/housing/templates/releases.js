// As on the real site, the pager exists only once this has run. Pages count from 0.
function createPageHTML(count, current, name, extension) {
  for (let page = 0; page < count; page++) {
    const link = document.createElement("a");
    link.textContent = page + 1;
    link.href = `${name}${page ? `_${page}` : ""}.${extension}`;
    link.classList.toggle("on", page === current);
    document.querySelector(".page-box").append(link);
  }
}
