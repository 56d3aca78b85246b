export { closeBrowsers } from "@/lib/net/browser/pool";
export { crawl } from "./crawl";
export { crawlFirstPage, loadPage, type FirstPage, type LoadedPage } from "./first-page";
export type * from "./types";
