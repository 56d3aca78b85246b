import { startPostgres } from "./postgres";

/** Starts the one cluster of the `postgresql` test project. */
export default async function setup(project) {
  const cluster = await startPostgres();
  project.provide("postgres", cluster.url);
  return cluster.stop;
}
