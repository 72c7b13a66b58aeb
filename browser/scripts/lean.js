// A page that is not displayed costs no layout or paint. An adopted sheet leaves the markup as it is.
{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('html { display: none !important }');
  document.adoptedStyleSheets = [sheet];
  addEventListener('shisui-draw', () => sheet.replaceSync(''));

  // A policy outlives the element that set it, and costs less than intercepting each image.
  const policy = Object.assign(document.createElement('meta'), {
    httpEquiv: 'Content-Security-Policy',
    content: "img-src 'none'; media-src 'none'",
  });
  const head = document.head ?? (document.documentElement ?? document).appendChild(document.createElement('head'));
  head.append(policy);
  (head === document.documentElement ? head : policy).remove();
}
