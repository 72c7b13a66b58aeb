// A page that is not displayed costs no layout or paint. An adopted sheet leaves the markup as it is.
{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('html { display: none !important }');
  document.adoptedStyleSheets = [sheet];
  addEventListener('shisui-draw', () => sheet.replaceSync(''));
}
