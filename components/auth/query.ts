export interface QueryProps {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** One parameter of a page's address, empty when it is absent or repeated. */
export async function queryText({ searchParams }: QueryProps, name: string): Promise<string> {
  const value = (await searchParams)[name];
  return typeof value === "string" ? value : "";
}
