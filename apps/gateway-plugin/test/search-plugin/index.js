// An ordinary OpenClaw plugin with a search provider, which finds nothing.
export default {
  id: "test-search",
  register(api) {
    api.registerWebSearchProvider({
      id: "test-search",
      label: "Test search",
      requiresCredential: false,
      envVars: [],
      credentialPath: "",
      getCredentialValue() {},
      setCredentialValue() {},
      createTool: () => ({
        description: "Searches",
        parameters: { type: "object" },
        execute: async () => ({ results: [] }),
      }),
    });
  },
};
