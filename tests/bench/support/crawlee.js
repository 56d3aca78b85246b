// The peer's own process, so that its memory can be read. Each message is a list of pages to fetch and extract.
import { CheerioCrawler, Configuration, log, LogLevel, RequestList } from "@crawlee/cheerio";

log.setLevel(LogLevel.ERROR);

process.on("message", async ({ pages, atOnce }) => {
  const found = [];
  const sources = pages.map(({ url }, index) => ({ url, userData: { index } }));
  // Set for speed: nothing on disk, no queue, no sessions, and full concurrency from the start.
  const options = {
    requestList: await RequestList.open(null, sources),
    minConcurrency: atOnce,
    maxConcurrency: atOnce,
    useSessionPool: false,
    persistCookiesPerSession: false,
    autoscaledPoolOptions: { maybeRunIntervalSecs: 0.01 },
    requestHandler({ $, request }) {
      const { row, fields } = pages[request.userData.index];
      const read = (element, { selector, attribute }) => {
        const match = selector ? $(element).find(selector).first() : $(element);
        return attribute ? match.attr(attribute) : match.text().trim();
      };
      found[request.userData.index] = $(row)
        .toArray()
        .map((element) => fields.map((field) => read(element, field)));
      finishedAt = performance.now();
    },
  };
  const crawler = new CheerioCrawler(options, new Configuration({ persistStorage: false }));
  const startedAt = performance.now();
  let finishedAt;
  await crawler.run();
  process.send({ ms: finishedAt - startedAt, found });
});
