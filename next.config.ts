import type { NextConfig } from "next";

const config: NextConfig = {
  // `npm run dev` builds into a folder of its own, so that it can run beside `npm start`.
  distDir: process.env.ROWCALL_DEV_DIR ?? ".next",
  poweredByHeader: false,
  devIndicators: false,
  images: { unoptimized: true },
  // `npm run check` checks types; the build need not do it again.
  typescript: { ignoreBuildErrors: true },
};

export default config;
