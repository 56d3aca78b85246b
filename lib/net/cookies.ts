import { CookieJar, type Cookie } from "tough-cookie";

/** The cookies that sites set during one run. Most set none, and then no jar is searched. */
export class Cookies {
  private jar?: CookieJar;

  keep(setCookie: string, url: string): void {
    this.jar ??= new CookieJar(undefined, { looseMode: true });
    this.jar.setCookieSync(setCookie, url, { ignoreError: true });
  }

  for(url: string, options?: { allPaths: boolean }): Cookie[] {
    return this.jar?.getCookiesSync(url, options) ?? [];
  }
}
