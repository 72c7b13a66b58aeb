// As on the real sites, the server sends an empty box and the links are drawn here.
const box = document.querySelector(".house-lst-page-box");
const { totalPage, curPage } = JSON.parse(box.getAttribute("page-data"));

function addLink(text, page) {
  const link = document.createElement("a");
  link.textContent = text;
  link.href = box.getAttribute("page-url").replace("{page}", page);
  link.classList.toggle("on", page === curPage);
  box.append(link);
}

if (curPage > 1) addLink("上一页", curPage - 1);
for (let page = 1; page <= totalPage; page++) addLink(page, page);
if (curPage < totalPage) addLink("下一页", curPage + 1);
