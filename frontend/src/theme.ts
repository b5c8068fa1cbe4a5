import { createTheme, Modal, Paper, Tooltip, type CSSVariablesResolver } from "@mantine/core";

export const theme = createTheme({
  primaryColor: "indigo",
  primaryShade: { light: 8, dark: 7 },
  defaultRadius: "md",
  cursorType: "pointer",
  headings: {
    fontWeight: "600",
    sizes: { h1: { fontSize: "1.375rem" }, h2: { fontSize: "1rem" }, h3: { fontSize: "0.875rem" } },
  },
  components: {
    Modal: Modal.extend({ defaultProps: { closeButtonProps: { "aria-label": "Close" } } }),
    Paper: Paper.extend({ defaultProps: { withBorder: true } }),
    Tooltip: Tooltip.extend({
      defaultProps: {
        events: { hover: true, focus: true, touch: false },
        openDelay: 400,
        multiline: true,
        maw: 280,
        fz: "xs",
      },
    }),
  },
});

/** Mantine's own dimmed text has too little contrast for small figures. */
export const cssVariables: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#646c75",
    "--page-background": colors.gray[0],
    "--subtle-background": colors.gray[0],
    "--rule": colors.gray[2],
    "--failure-text": colors.red[9],
    "--warning-text": "#8a5a00",
    "--success-text": "#087050",
  },
  dark: {
    "--mantine-color-dimmed": "#9c9c9c",
    "--page-background": colors.dark[8],
    "--subtle-background": colors.dark[6],
    "--rule": colors.dark[5],
    "--failure-text": colors.red[4],
    "--warning-text": colors.yellow[4],
    "--success-text": colors.teal[4],
  },
});
