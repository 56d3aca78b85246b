const WOODS = ["Oak", "Pine", "Walnut", "Birch", "Maple", "Cherry", "Ash", "Teak"];

export const desks = (count, from = 0) =>
  Array.from({ length: count }, (_, n) => ({
    id: from + n + 1,
    title: `${WOODS[(from + n) % 8]} desk no. ${from + n + 1}`,
    price: 100 + 15 * (from + n),
  }));

const card = ({ id, title, price }, kind = "") =>
  `<li class="tile${kind}"><article class="product"><h3><a href="/p/${id}">${title}</a></h3>
  <p class="cost">Now <span class="price">$${price}.00</span></p></article></li>`;

const ADVERT = card({ id: "offer", title: "Win a holiday", price: 0 }, " sponsored");

/** A list with an advert in its second place. */
export const deskShop = (items, after = "") =>
  `<!doctype html><html lang="en"><head><title>Desk shop</title><link rel="stylesheet" href="/shop.css"></head><body>
  <nav><a href="/">Home</a> <a href="/about">About</a></nav><h1>Desks</h1>
  <ul class="grid">${items.map((item, at) => card(item) + (at === 0 ? ADVERT : "")).join("")}</ul>${after}</body></html>`;

export const SHOP_CSS = {
  headers: { "content-type": "text/css" },
  body: `body { font-family: sans-serif; margin: 16px } h1 { color: rgb(0, 100, 0) }
  .grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(150px, 1fr)); gap: 12px; padding: 0; list-style: none }
  .tile { border: 1px solid #ccc; padding: 8px } h3 { margin: 0; font-size: 14px }`,
};

/** A page that tries each way to run a script, leave, or load something. All of it aims at the test's own `origin`. */
export const livelyPage = (origin) =>
  `<!doctype html><html><head><title>Lively</title><base href="${origin}/base/">
  <meta http-equiv="refresh" content="0;url=${origin}/never/refresh">
  <link rel="stylesheet" href="/look.css"><link rel="prefetch" href="/never/prefetch"><link rel="icon" href="/never/icon">
  <script src="/never/script.js"></script><script>document.title = "ran"; parent.document.title = "ran"</script></head>
  <body onload="document.title = 'ran'"><h1>Lively page</h1>
  <img id="picture" alt="Dot" src="/dot.svg" onload="document.title = 'ran'">
  <a href="javascript:document.title = 'ran'">Script link</a> <a href="/never/link" target="_top" ping="/never/ping">Top link</a>
  <form action="/never/form"><input name="q" aria-label="Query"><button>Send</button></form>
  <iframe title="Inner" src="/never/frame" srcdoc="<script>top.document.title = 'ran'</script>"></iframe>
  <object data="/never/object"></object><embed src="/never/embed"><video src="/never/video" autoplay></video>
  <svg><script>document.title = "ran"</script><a xlink:href="/never/svg"><set attributeName="href" to="/never/set"/></a></svg>
  <noscript><img src="/never/noscript"></noscript>
  <div><template shadowrootmode="open"><img src="/never/shadow"></template></div></body></html>`;
